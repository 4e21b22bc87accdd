// Growing a memory detaches every view of it that the host holds.
import { expect, test } from "vitest";
import { COUNT, HEAT, keep, probe } from "./probe.ts";

const COUNTED = "(i32.const 1)";
const GROWING = "(i32.mul (memory.grow (i32.const 1)) (i32.const 65536))";

test.each([0, 1])(
  "the right bytes arrive when memory grows by %d pages between two calls",
  (pages) => {
    const line = "(call $log.write (i32.const 100) (i32.const 1))";
    const run = probe(`(i32.store8 (i32.const 100) (i32.const 97)) ${line}
    (call $queries.read ${COUNTED} ${COUNT} (i32.const 108))
    (drop (memory.grow (i32.const ${pages})))
    (i32.store8 (i32.const 100) (i32.const 98)) ${line}
    (call $queries.read ${COUNTED} ${COUNT} (out))`);
    expect([run.log.map(({ text }) => text), run.ints()]).toEqual([
      ["a", "b"],
      [5, 6],
    ]);
  },
);

test("a page that has just been added can be passed at once", () => {
  const { editor } = probe(`(call $log.write (text "before")) (local.set $n ${GROWING})
    (i64.store (local.get $n) (i64.const 0x0000000900000008))
    (call $queries.write ${COUNTED} ${COUNT} (local.get $n) (i32.const 8))`);
  expect([2, 3].map((entity) => editor.get(entity, "aa:count").n)).toEqual([8, 9]);
});

test("the right bytes arrive when cabi_realloc grows memory during a call", () => {
  const setUp = ({ world }) => {
    world.editor.setField("aa:heat", 50, { xM: 3, zM: 0 });
    for (const key of ["one", "two"])
      world.state.mods.named("aa").storage.set(key, new Uint8Array());
  };
  const run = probe(
    `(call $storage.keys (out)) ${keep(0, "(out-pointer)")}
    (call $fields.sample ${HEAT} (f32list 3 0 4 0) (i32.const 100))
    (call $queries.read ${COUNTED} ${COUNT} (out))`,
    { realloc: GROWING, setUp },
  );
  const [keys] = run.numbers(1);
  expect([run.text(keys), run.text(keys + 8)]).toEqual(["one", "two"]);
  expect([run.list(Float32Array, 100), run.ints()]).toEqual([
    [50, 20],
    [5, 6],
  ]);
});

test("a list may end at the last byte of memory, and an empty one may start there", () => {
  const { log, fault } = probe(`(i32.store8 (i32.const 65535) (i32.const 122))
    (call $log.write (i32.const 65535) (i32.const 1)) (call $log.write (i32.const 65536) (i32.const 0))`);
  expect([fault, log.map(({ text }) => text)]).toEqual([undefined, ["z", ""]]);
});
