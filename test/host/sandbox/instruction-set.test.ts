// The opcode tables are typed in by number, so each row is checked against the engine's validator.
import { expect, test } from "vitest";
import { MISC, PLAIN, SIMD } from "../../../host/sandbox/binary/instruction-set.ts";
import { leb, repeat, withCode } from "./encode.ts";

const [I32, I64, F32, F64, V128] = [0x7f, 0x7e, 0x7d, 0x7c, 0x7b];
const TYPES = [I32, I64, F32, F64, V128];
const OPERAND_LISTS = [
  [],
  ...TYPES.map((type) => [type]),
  ...TYPES.flatMap((first) => TYPES.map((second) => [first, second])),
  [I32, I32, I32],
  [V128, V128, V128],
];
const IMMEDIATE_BYTES = new Map(
  Object.entries({
    none: 0,
    number: 1,
    memory: 1,
    lane: 1,
    memarg: 2,
    twoMemories: 2,
    dataAndMemory: 2,
    memargAndLane: 3,
    "4 bytes": 4,
    "8 bytes": 8,
    "16 bytes": 16,
  }),
);

/** The operands that the engine accepts for an instruction, and how many results it then gives. */
function shapeOf(instruction: number[]) {
  for (const params of OPERAND_LISTS) {
    for (const results of [0, 1]) {
      const operands = params.flatMap((_, i) => [0x20, i]);
      const code = [...operands, ...instruction, ...repeat(results, [0x1a])];
      if (WebAssembly.validate(withCode(code, { params }))) return { params, results };
    }
  }
}

const FIRST_DATA_OPCODE = 0x28;
const rows = [
  ...PLAIN.map((kind, opcode) => ({ kind, opcode: [opcode] })).slice(FIRST_DATA_OPCODE),
  ...MISC.map((kind, opcode) => ({ kind, opcode: [0xfc, ...leb(opcode)] })),
  ...SIMD.map((kind, opcode) => ({ kind, opcode: [0xfd, ...leb(opcode)] })),
].filter(({ kind }) => typeof kind === "object");

test("the tables hold all 236 SIMD instructions", () => {
  expect(SIMD.filter((kind) => typeof kind === "object")).toHaveLength(236);
});

test("each row's immediates and stack effect are the engine's", () => {
  for (const { kind, opcode } of rows) {
    const instruction = [...opcode, ...repeat(IMMEDIATE_BYTES.get(kind.immediates), [0])];
    const { params, results } = shapeOf(instruction) ?? expect.unreachable(`${opcode} is invalid`);
    expect(results - params.length, `opcode ${opcode}`).toBe(kind.heightChange);
    // A surplus zero would be read as `unreachable`, after which this bad ending would validate.
    const operands = params.flatMap((_, i) => [0x20, i]);
    const underflow = withCode([...operands, ...instruction, 0x1a, 0x1a], { params });
    expect(WebAssembly.validate(underflow), `opcode ${opcode}`).toBe(false);
    if (kind.reveals) expect(params.at(-1)).toBe(kind.reveals === "f32" ? F32 : F64);
    if (kind.exact) expect(params.filter((type) => type === F32 || type === F64)).toEqual([]);
  }
});
