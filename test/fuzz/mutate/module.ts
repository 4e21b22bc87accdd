// Edits to a module that keep its sizes true, so that many are still valid.
import { InstructionReader } from "../../../host/sandbox/binary/instruction-reader.ts";
import { readOutline } from "../../../host/sandbox/binary/module-outline.ts";
import { HEADER, section } from "../../../host/sandbox/binary/opcodes.ts";
import { Reader } from "../../../host/sandbox/binary/reader.ts";
import { encode, leb } from "../../host/sandbox/encode.ts";
import type { Dice } from "../dice.ts";
import { mutateBytes } from "./bytes.ts";

/** nop, unreachable, return, br 0, an empty block, an empty loop, and a look at the memory's size. */
const NEUTRAL = [[1], [0], [0x0f], [0x0c, 0], [2, 0x40, 0x0b], [3, 0x40, 0x0b], [0x3f, 0, 0x1a]];

function sectionsOf(bytes: Uint8Array): [id: number, contents: Uint8Array][] {
  const reader = new Reader(bytes, HEADER.length);
  const sections = [];
  while (!reader.done) sections.push([reader.byte(), reader.sized().rest()]);
  return sections;
}

/** Its locals, and then each instruction. */
function piecesOf(body: Reader, types): number[][] {
  const reader = new InstructionReader(body, types);
  for (let left = reader.u32(); left > 0; left--) {
    reader.u32();
    reader.skip(1);
  }
  const pieces = [[...body.bytes.subarray(body.offset, reader.offset)]];
  while (!reader.done) {
    reader.next();
    pieces.push([...body.bytes.subarray(reader.start, reader.offset)]);
  }
  return pieces;
}

/** The same number, a byte longer. */
function padded(piece: number[]): number[] {
  return piece.length > 1 ? [...piece.with(-1, piece.at(-1) | 0x80), 0] : piece;
}

function editCode(pieces: number[][], dice: Dice): void {
  const at = 1 + dice.below(pieces.length - 1);
  const piece = pieces[at];
  const opcodeAt = piece[0] >= 0xfc ? 1 : 0;
  const nudged = (index: number) => piece.with(index, (piece.at(index) + dice.below(7) - 3) & 0xff);
  const replacements = [
    () => [nudged(opcodeAt)],
    () => [nudged(-1)],
    () => [dice.pick(pieces.filter(([opcode]) => opcode === piece[0]))],
    () => [dice.pick(pieces)],
    () => [padded(piece)],
    () => [dice.pick(NEUTRAL), piece],
    // What follows `unreachable` may have any types.
    () => [[0], dice.pick(pieces), [0], piece],
    () => [],
  ];
  pieces.splice(at, 1, ...dice.pick(replacements)());
}

/** Changes one instruction. Throws `ModuleRefused` if the module cannot be read. */
export function mutateCode(bytes: Uint8Array, dice: Dice): Uint8Array {
  const { bodies, types } = readOutline(bytes);
  const chosen = dice.pick(bodies);
  const code = bodies.flatMap((body) => {
    const pieces = body === chosen ? piecesOf(body, types) : [[...body.rest()]];
    if (pieces.length > 1) editCode(pieces, dice);
    const contents = pieces.flat();
    return [...leb(contents.length), ...contents];
  });
  const contents = [...leb(bodies.length), ...code];
  return encode(
    ...sectionsOf(bytes).map(([id, old]) => [id, id === section.code ? contents : old]),
  );
}

/** Changes one section's bytes, or drops, repeats or moves it. Throws as `mutateCode` does. */
export function mutateSection(bytes: Uint8Array, dice: Dice): Uint8Array {
  const sections = sectionsOf(bytes);
  const chosen = dice.pick(sections);
  if (!chosen) return bytes;
  const roll = dice.below(10);
  if (roll === 0) sections.splice(dice.below(sections.length), dice.below(2), chosen);
  else if (roll === 1) sections.splice(sections.indexOf(chosen), 1);
  else chosen[1] = mutateBytes(chosen[1], dice);
  return encode(...sections);
}
