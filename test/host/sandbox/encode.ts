// Modules written byte by byte, for what wabt cannot assemble or would be slow to.
import { HEADER } from "../../../host/sandbox/binary/opcodes.ts";
import { Writer } from "../../../host/sandbox/binary/writer.ts";

export const leb = (value: number) => [...new Writer().u32(value).view()];

export const repeat = (count: number, bytes: number[]) =>
  Array.from({ length: count }, () => bytes).flat();

export const list = (count: number, item: number[]) => [...leb(count), ...repeat(count, item)];

export function encode(...sections: [id: number, contents: ArrayLike<number>][]) {
  const out = new Writer().bytes(HEADER);
  for (const [id, contents] of sections) out.byte(id).u32(contents.length).bytes(contents);
  return out.view().slice();
}

/** A module with a memory, a table, a data segment and `copies` functions, the first named `run`. */
export function withCode(code: number[], { params = [], locals = [0], copies = 1 } = {}) {
  const body = [...locals, ...code, 0x0b];
  return encode(
    [1, [1, 0x60, ...leb(params.length), ...params, 0]],
    [3, list(copies, [0])],
    [4, [1, 0x70, 0, 1]],
    [5, [1, 0, 1]],
    [7, [1, 3, ...Buffer.from("run"), 0, 0]],
    [12, [1]],
    [10, list(copies, [...leb(body.length), ...body])],
    [11, [1, 1, 0]],
  );
}
