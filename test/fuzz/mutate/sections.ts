// Edits inside a stored file. Its checksum is made again afterwards, or it would stop every case.
import { hash } from "node:crypto";
import { MEMORY, RAPIER } from "../../../host/runtime/saves/save-file.ts";
import type { Sections } from "../../../host/runtime/stored/container.ts";
import { decodeData, encodeData } from "../../../host/runtime/stored/section-data.ts";
import { InputError } from "../../../kernel/formats/diagnostic.ts";
import type { Dice } from "../dice.ts";
import type { Trial } from "../trial.ts";
import { mutateBytes } from "./bytes.ts";
import { mutateData } from "./data.ts";

const HEADER_START = 12;
const CHECKSUM_BYTES = 32;

/** Undefined if the product refuses its input in the proper way. */
export function unlessRefused<Value>(trial: Trial, read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    trial.note("refused:", error.message);
    return undefined;
  }
}

export function mutateJson(json: Uint8Array, dice: Dice, trial: Trial): Uint8Array {
  const holder = [JSON.parse(new TextDecoder().decode(json))];
  trial.note(...mutateData(holder, dice));
  return new TextEncoder().encode(JSON.stringify(holder[0] ?? null));
}

/** For what `encodeData` made. An earlier step may have left it unreadable. */
export function mutateEncoded(bytes: Uint8Array, dice: Dice, trial: Trial): Uint8Array {
  const holder = unlessRefused(trial, () => [decodeData(bytes, { file: "", section: "" })]);
  if (!holder || dice.oneIn(12)) return mutateBytes(bytes, dice);
  trial.note(...mutateData(holder, dice));
  return encodeData(holder[0]);
}

/** Changes one of a save's sections, drops it, or gives it another's bytes. */
export function mutateSave(sections: Sections, dice: Dice, trial: Trial): void {
  const names = [...sections.keys()];
  // A longer section has more ways to be wrong.
  const rivals = dice.list(2, () => dice.pick(names));
  const [name] = rivals.sort((a, b) => weightOf(sections, b) - weightOf(sections, a));
  const bytes = sections.get(name);
  trial.note("In", name);
  const roll = dice.below(25);
  if (roll === 0) sections.delete(name);
  else if (roll === 1) sections.set(name, sections.get(twinOf(name, names, dice)));
  // docs/saves.md says that no check covers the inside of the physics engine's own bytes.
  else if (name.endsWith(RAPIER)) sections.set(name, bytes.slice(0, dice.below(bytes.length)));
  else sections.set(name, mutateEncoded(bytes, dice, trial));
}

function weightOf(sections: Sections, name: string): number {
  const isOpaque = name.includes(MEMORY) || name.endsWith(RAPIER);
  return isOpaque ? 0 : Math.min(sections.get(name).length, 1000);
}

/** The same section of another kernel, if there is one. */
function twinOf(name: string, names: string[], dice: Dice): string {
  const lastPart = (path: string) => path.split("/").at(-1);
  const twins = names.filter((other) => other !== name && lastPart(other) === lastPart(name));
  return dice.pick(twins) ?? dice.pick(names);
}

/** Changes the header or the deflated bytes. */
export function mutateContainer(file: Uint8Array, dice: Dice, trial: Trial): Uint8Array {
  const headerEnd = HEADER_START + Buffer.from(file).readUInt32LE(HEADER_START - 4);
  let header = file.subarray(HEADER_START, headerEnd);
  let body = file.subarray(headerEnd, -CHECKSUM_BYTES);
  trial.note("In the container");
  if (dice.oneIn(2)) body = mutateBytes(body, dice);
  else header = dice.oneIn(4) ? mutateBytes(header, dice) : mutateJson(header, dice, trial);
  const sealed = Buffer.concat([file.subarray(0, HEADER_START), header, body]);
  sealed.writeUInt32LE(header.length, HEADER_START - 4);
  return Buffer.concat([sealed, hash("sha256", sealed, "buffer")]);
}
