// The allowlist. An opcode that has no row here is refused, whatever the engine accepts.
import type { Feature } from "../refusal.ts";

export type Immediates =
  | "none"
  | "index"
  | "number"
  | "blockType"
  | "labels"
  | "typeAndTable"
  | "valueTypes"
  | "memarg"
  | "memargAndLane"
  | "memory"
  | "twoMemories"
  | "dataAndMemory"
  | "lane"
  | "4 bytes"
  | "8 bytes"
  | "16 bytes";

export type FloatShape = "f32" | "f64" | "f32x4" | "f64x2";

export interface InstructionKind {
  immediates: Immediates;
  /** Operands pushed less operands popped. Blocks and calls add what their type says. */
  heightChange: number;
  /** Wasmtime's price. */
  fuel: number;
  /** The bits of the top operand become visible, so a NaN there must be canonical first. */
  reveals?: FloatShape;
  /** The result may hold a NaN of the engine's choosing, in lanes that any opcode can read. */
  taints?: FloatShape;
  /** The specification fixes every bit of the float result. */
  exact?: boolean;
  /** The top operand is a length in bytes, and the work grows with it. */
  bulk?: boolean;
}

/** An opcode, or an inclusive range of them. */
type Opcodes = (number | [number, number])[];
type Row = [Opcodes, Immediates, heightChange: number, traits?: Partial<InstructionKind>];
export type OpcodeTable = (InstructionKind | Feature | undefined)[];

/** Later rows replace earlier ones. */
function tabulate(rows: Row[], refused: [Opcodes, Feature | undefined][]): OpcodeTable {
  const table: OpcodeTable = new Array(0x200).fill(undefined);
  const enter = (opcodes: Opcodes, entry: OpcodeTable[number]): void => {
    for (const item of opcodes) {
      const [first, last] = typeof item === "number" ? [item, item] : item;
      table.fill(entry, first, last + 1);
    }
  };
  for (const [opcodes, immediates, heightChange, traits = {}] of rows) {
    // Every row gets every field, so that the rewriter's loop sees one object shape.
    const { fuel = 1, reveals, taints, exact, bulk } = traits;
    enter(opcodes, { immediates, heightChange, fuel, reveals, taints, exact, bulk });
  }
  for (const [opcodes, feature] of refused) enter(opcodes, feature);
  return table;
}

const FREE = { fuel: 0 };
const EXACT = { exact: true };

// biome-ignore format: a table reads best with a row per line
export const PLAIN = tabulate([
  [[0x00, 0x01, 0x05, 0x0b, 0x0f], "none", 0, FREE], // unreachable, nop, else, end, return
  [[0x02, 0x03], "blockType", 0, FREE], // block, loop
  [[0x04], "blockType", -1], // if
  [[0x0c, 0x10, 0x22], "index", 0], // br, call, local.tee
  [[0x0d, 0x21, 0x24], "index", -1], // br_if, local.set, global.set
  [[0x0e], "labels", -1], // br_table
  [[0x11], "typeAndTable", -1], // call_indirect
  [[0x1a], "none", -1, FREE], // drop
  [[0x1b], "none", -2], // select
  [[0x1c], "valueTypes", -2], // select with a type
  [[0x20, 0x23], "index", 1], // local.get, global.get
  [[[0x28, 0x35]], "memarg", 0, EXACT], // loads
  [[[0x36, 0x3e]], "memarg", -2], // stores
  [[0x38], "memarg", -2, { reveals: "f32" }], // f32.store
  [[0x39], "memarg", -2, { reveals: "f64" }], // f64.store
  [[0x3f], "memory", 1], // memory.size
  [[0x40], "memory", 0], // memory.grow
  [[0x41, 0x42], "number", 1], // i32.const, i64.const
  [[0x43], "4 bytes", 1, EXACT], // f32.const
  [[0x44], "8 bytes", 1, EXACT], // f64.const
  [[[0x45, 0xa6]], "none", -1], // comparisons and arithmetic, but for these with one operand:
  [[0x45, 0x50, [0x67, 0x69], [0x79, 0x7b], [0x8b, 0x91], [0x99, 0x9f]], "none", 0],
  [[0x98], "none", -1, { reveals: "f32" }], // f32.copysign
  [[0xa6], "none", -1, { reveals: "f64" }], // f64.copysign
  [[[0xa7, 0xc4]], "none", 0], // conversions and sign extension
  [[[0xb2, 0xb5], [0xb7, 0xba], 0xbe, 0xbf], "none", 0, EXACT], // integer to float
  [[0xbc], "none", 0, { reveals: "f32" }], // i32.reinterpret_f32
  [[0xbd], "none", 0, { reveals: "f64" }], // i64.reinterpret_f64
], [
  [[[0x06, 0x0a], 0x18, 0x19, 0x1f], "exceptions"],
  [[0x12, 0x13, 0x15], "tail calls"],
  [[0x14, [0xd3, 0xd6], 0xfb], "garbage-collected types"],
  [[0x25, [0xd0, 0xd2]], "reference types"],
  [[0x26], "table mutation"],
  [[0xfe], "threads"],
]);

// biome-ignore format: a table reads best with a row per line
export const MISC = tabulate([
  [[[0, 7]], "none", 0], // non-trapping conversions
  [[8], "dataAndMemory", -3, { bulk: true }], // memory.init
  [[10], "twoMemories", -3, { bulk: true }], // memory.copy
  [[11], "memory", -3, { bulk: true }], // memory.fill
], [
  [[9, 13], "segment drops"],
  [[12, 14, 15, 17], "table mutation"],
  [[16], "reference types"],
  [[[19, 22]], "wide arithmetic"],
]);

// biome-ignore format: a table reads best with a row per line
export const SIMD = tabulate([
  [[[0x0e, 0xff]], "none", -1], // most take two vectors; these take one:
  [[[0x0f, 0x12], 0x4d, 0x53, [0x60, 0x64], [0x7c, 0x81], 0x83, 0x84, [0x87, 0x8a]], "none", 0],
  [[0xa0, 0xa1, 0xa3, 0xa4, [0xa7, 0xaa], 0xc0, 0xc1, 0xc3, 0xc4, [0xc7, 0xca]], "none", 0],
  [[0xe0, 0xe1, 0xec, 0xed, [0xf8, 0xff]], "none", 0],
  [[[0x00, 0x0a], 0x5c, 0x5d], "memarg", 0], // loads
  [[0x0b], "memarg", -2], // v128.store
  [[0x0c], "16 bytes", 1], // v128.const
  [[0x0d], "16 bytes", -1], // i8x16.shuffle
  [[0x13], "none", 0, { reveals: "f32" }], // f32x4.splat
  [[0x14], "none", 0, { reveals: "f64" }], // f64x2.splat
  [[0x15, 0x16, 0x18, 0x19, 0x1b, 0x1d, 0x1f, 0x21], "lane", 0, EXACT], // extract_lane
  [[0x17, 0x1a, 0x1c, 0x1e], "lane", -1], // integer replace_lane
  [[0x20], "lane", -1, { reveals: "f32" }], // f32x4.replace_lane
  [[0x22], "lane", -1, { reveals: "f64" }], // f64x2.replace_lane
  [[0x52], "none", -2], // v128.bitselect
  [[[0x54, 0x57]], "memargAndLane", -1], // load_lane
  [[[0x58, 0x5b]], "memargAndLane", -2], // store_lane
  [[0x5e, [0x67, 0x6a], 0xe3], "none", 0, { taints: "f32x4" }], // demote, rounding, sqrt
  [[0x5f, 0x74, 0x75, 0x7a, 0x94, 0xef], "none", 0, { taints: "f64x2" }], // promote, rounding, sqrt
  [[[0xe4, 0xe9]], "none", -1, { taints: "f32x4" }], // add, sub, mul, div, min, max
  [[[0xf0, 0xf5]], "none", -1, { taints: "f64x2" }],
], [
  [[0x9a, 0xa2, 0xa5, 0xa6, 0xaf, 0xb0, [0xb2, 0xb4], 0xbb], undefined], // unassigned
  [[0xc2, 0xc5, 0xc6, 0xcf, 0xd0, [0xd2, 0xd4], 0xe2, 0xee], undefined],
  [[[0x100, 0x113]], "relaxed SIMD"],
]);
