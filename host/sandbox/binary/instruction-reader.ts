import { invalidModule, refusedFeature } from "../refusal.ts";
import { type Immediates, type InstructionKind, MISC, PLAIN, SIMD } from "./instruction-set.ts";
import { EMPTY_BLOCK, op } from "./opcodes.ts";
import { Reader } from "./reader.ts";
import { indexed, readValueType, type Signature } from "./types.ts";

const NO_VALUES: Signature = { params: [], results: [] };
/** Set in a memarg's alignment when a memory index follows. */
const HAS_MEMORY_INDEX = 0x40;

/** Decodes a function's instructions into its own fields, one at a time. */
export class InstructionReader extends Reader {
  /** Where the current instruction starts. It ends at `offset`. */
  start = 0;
  /** The first byte, which is the prefix of a prefixed instruction. */
  opcode = 0;
  /** The label, function, type, local or global that the instruction names. */
  index = 0;
  /** A br_table's labels, its default last. */
  labels: number[] = [];
  blockType = NO_VALUES;
  readonly #types: Signature[];

  constructor(code: Reader, types: Signature[]) {
    super(code.bytes, code.offset, code.end);
    this.#types = types;
  }

  next(): InstructionKind {
    this.start = this.offset;
    this.opcode = this.byte();
    let kind = PLAIN[this.opcode];
    if (this.opcode === op.miscPrefix) kind = MISC[this.u32()];
    if (this.opcode === op.simdPrefix) kind = SIMD[this.u32()];
    if (kind === undefined) throw invalidModule(`the instruction at byte ${this.start} is unknown`);
    if (typeof kind === "string") throw refusedFeature(kind);
    this.#readImmediates(kind.immediates);
    return kind;
  }

  #readImmediates(immediates: Immediates): void {
    switch (immediates) {
      case "none":
        break;
      case "index":
        this.index = this.u32();
        break;
      case "number":
        this.skipNumber();
        break;
      case "memarg":
      case "memargAndLane":
        if (this.u32() & HAS_MEMORY_INDEX) throw refusedFeature("multiple memories");
        this.skipNumber();
        if (immediates === "memargAndLane") this.skip(1);
        break;
      case "blockType":
        this.blockType = this.#readBlockType();
        break;
      case "labels":
        this.labels = this.list("branchTargets", () => this.u32());
        this.labels.push(this.u32());
        break;
      case "typeAndTable":
        this.index = this.u32();
        this.skipNumber();
        break;
      case "valueTypes":
        this.list("arity", readValueType);
        break;
      case "twoMemories":
      case "dataAndMemory":
        this.skipNumber();
        this.skipNumber();
        break;
      case "memory":
        this.skipNumber();
        break;
      case "lane":
        this.skip(1);
        break;
      case "4 bytes":
        this.skip(4);
        break;
      case "8 bytes":
        this.skip(8);
        break;
      case "16 bytes":
        this.skip(16);
        break;
    }
  }

  #readBlockType(): Signature {
    const first = this.peek();
    if (first < EMPTY_BLOCK || first >= 0x80) return indexed(this.#types, this.u32());
    if (first > EMPTY_BLOCK) return { params: [], results: [readValueType(this)] };
    this.skip(1);
    return NO_VALUES;
  }
}
