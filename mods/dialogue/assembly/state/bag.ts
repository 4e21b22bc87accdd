import { random } from "modyard/sdk";
import { Line } from "../book/line";
import { Response } from "../book/response";
import { Term } from "../term";
import { ledger } from "./ledger";

/** A bag has a bit for each of 256 lines, set once it is drawn. This byte after them is the last one drawn. */
const LAST = 32;

function bitOf(line: i32): u8 {
  return (1 as u8) << ((line & 7) as u8);
}

/** Each line that suits the voice is drawn once before any is again, and none twice running. */
export function drawLine(response: Response, voice: Term): Line {
  const lines = response.lines;
  const suited: i32[] = [];
  for (let line = 0; line < lines.length; line++) {
    if (lines.get(line).suits(voice)) suited.push(line);
  }
  if (suited.length === 1) return lines.get(suited[0]);

  const id = response.document.id;
  const kept = ledger.get(id);
  const bag = kept ? Uint8Array.wrap(kept) : new Uint8Array(LAST + 1);
  const left: i32[] = [];
  for (let index = 0; index < suited.length; index++) {
    const line = suited[index];
    if ((bag[line >> 3] & bitOf(line)) === 0) left.push(line);
  }
  if (left.length === 0) {
    for (let index = 0; index < suited.length; index++) {
      const line = suited[index];
      bag[line >> 3] &= ~bitOf(line);
      if (line !== bag[LAST]) left.push(line);
    }
  }
  const drawn = left[random.below(left.length)];
  bag[drawn >> 3] |= bitOf(drawn);
  bag[LAST] = drawn as u8;
  ledger.set(id, bag.buffer);
  return lines.get(drawn);
}
