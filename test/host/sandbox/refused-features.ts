import { encode, withCode } from "./encode.ts";

const ZEROS = "(i32.const 0) (i32.const 0) (i32.const 0)";
const VECTOR = "(v128.const i64x2 0 0)";
export const TABLE = "(table 1 funcref)";

/** Each feature, and a module that uses it, as text or as bytes. */
export const REFUSED_FEATURES: [string, string | Uint8Array][] = [
  ["exceptions", "(func (try (do) (catch_all)))"],
  ["exceptions", "(tag)"],
  ["exceptions", `(import "a" "b" (tag))`],
  ["exceptions", withCode([0x1f, 0x40, 0, 0x0b])],
  ["threads", "(memory 1 1 shared)"],
  ["threads", "(memory 1) (func (drop (i32.atomic.load (i32.const 0))))"],
  ["garbage-collected types", encode([1, [1, 0x5f, 0]])],
  ["garbage-collected types", withCode([0x41, 0, 0xfb, 0x1c, 0x1a])],
  ["garbage-collected types", withCode([], { params: [0x6e] })],
  ["reference types", "(func (param externref))"],
  ["reference types", "(func (local funcref))"],
  ["reference types", "(func (drop (ref.null func)))"],
  ["reference types", "(global funcref (ref.null func))"],
  ["reference types", "(table 1 externref)"],
  ["reference types", `${TABLE} ${TABLE}`],
  ["reference types", `${TABLE} (func (drop (table.get 0 (i32.const 0))))`],
  ["relaxed SIMD", `(func (drop (i8x16.relaxed_swizzle ${VECTOR} ${VECTOR})))`],
  ["tail calls", "(func (return_call 0))"],
  ["tail calls", `${TABLE} (func (return_call_indirect (i32.const 0)))`],
  ["tail calls", "(func unreachable (block (return_call 0)))"],
  ["memory64", "(memory i64 1)"],
  ["multiple memories", "(memory 1) (memory 1)"],
  ["custom page sizes", encode([5, [1, 8, 1, 0]])],
  ["wide arithmetic", withCode([0x00, 0xfc, 19, 0x00])],
  ["table mutation", `${TABLE} (func unreachable table.set 0)`],
  ["table mutation", `${TABLE} (func unreachable table.grow 0 drop)`],
  ["table mutation", `${TABLE} (func unreachable table.fill 0)`],
  ["table mutation", `${TABLE} (func (table.copy ${ZEROS}))`],
  ["table mutation", `${TABLE} (elem func) (func (table.init 0 ${ZEROS}))`],
  ["segment drops", `(memory 1) (data "") (func (data.drop 0))`],
  ["segment drops", `${TABLE} (elem func) (func (elem.drop 0))`],
  ["extended constant expressions", "(global i32 (i32.add (i32.const 1) (i32.const 2)))"],
  ["imports that are not functions", `(import "a" "b" (memory 1))`],
  ["imports that are not functions", `(import "a" "b" (global i32))`],
  ["imports that are not functions", `(import "a" "b" (table 1 funcref))`],
  ["the component binary format", new Uint8Array([0, 0x61, 0x73, 0x6d, 0x0d, 0, 1, 0])],
];
