// The interfaces through which mods meet and remember: events, fields and storage.
import { describe, expect, test } from "vitest";
import { unpackRecord } from "../../../kernel/vocabulary/records.ts";
import { HEAT, keep, MINE, PING, probe } from "./probe.ts";

const PING_N = `(event-column "aa:Ping" "n" "int")`;

describe("events", () => {
  const setUp = ({ world: { editor } }) => {
    editor.raise("aa:Ping", { n: 7 }, "bb");
    editor.raise("aa:Ping", { n: -8, loud: true }, "aa");
  };

  test("count, read and sender", () => {
    const run = probe(
      `${keep(0, `(call $events.count ${PING})`)} (call $events.read ${PING_N} (out))
      (call $events.sender ${PING} (i32.const 0) (i32.const 100))
      (call $events.sender ${PING} (i32.const 1) (i32.const 108))`,
      { setUp },
    );
    expect([run.numbers(1), run.ints(), run.text(100), run.text(108)]).toEqual([
      [2],
      [7, -8],
      "bb",
      "aa",
    ]);
  });

  test("the sender of an event past the last is a fault", () => {
    const { fault } = probe(`(call $events.sender ${PING} (i32.const 2) (out))`, { setUp });
    expect(fault.message).toContain("its inbox has no event 2");
  });

  test("raise fills in defaults, stamps the sender and counts", () => {
    const run = probe(`(i32.store (i32.const 100) ${PING_N})
      (call $events.raise ${PING} (i32.const 100) (i32.const 1) (i32s 42)) ${keep(0, "(call $events.left)")}`);
    const [{ type, sender, record }] = run.world.state.raised;
    expect([sender.id, unpackRecord(type, record), run.numbers(1)]).toEqual([
      "aa",
      { n: 42, loud: false },
      [255],
    ]);
  });
});

describe("fields", () => {
  const setUp = ({ world: { editor } }) => {
    editor.setField("aa:heat", 50, { xM: -15, zM: 2 });
    editor.setField("aa:heat", 60, { xM: 40, zM: -1 });
  };
  const tile = (x: number, z: number) => `${HEAT} (i32.const ${x}) (i32.const ${z})`;

  test("sample and background", () => {
    const run = probe(
      `${keep(0, `(call $fields.background ${HEAT})`, "f32")}
      (call $fields.sample ${HEAT} (f32list -14.5 2.5 0 0 40 -1) (out))`,
      { setUp },
    );
    expect([run.numbers(1), run.list(Float32Array)]).toEqual([[20], [50, 20, 60]]);
  });

  test.each(["1 2 3", "1 NaN"])("sampling at %s is a fault", (points) => {
    expect(probe(`(call $fields.sample ${HEAT} (f32list ${points}) (out))`).fault.kind).toBe(
      "invalid",
    );
  });

  test("tiles and read-tile", () => {
    const run = probe(
      `(call $fields.tiles ${HEAT} (out)) (call $fields.read-tile ${tile(-1, 0)} (i32.const 100))
      (call $fields.read-tile ${tile(9, 9)} (i32.const 108))`,
      { setUp },
    );
    const blank = Array(256).fill(20);
    expect(run.list(Int32Array)).toEqual([2, -1, -1, 0]);
    expect(run.list(Float32Array, 100)).toEqual(blank.with(2 * 16 + 1, 50));
    expect(run.list(Float32Array, 108)).toEqual(blank);
  });

  test("write-tile, clear-tile, set-background and contribute", () => {
    const run = probe(
      `(f32.store (i32.const 1028) (f32.const 33))
      ${keep(0, `(call $fields.write-tile ${tile(-2, 3)} (i32.const 1024) (i32.const 256))`)}
      ${keep(1, `(call $fields.contribute ${HEAT} ${MINE} (f32.const 1) (f32.const 2) (f32.const 4))`)}
      (call $fields.clear-tile ${tile(-1, 0)}) (call $fields.set-background ${HEAT} (f32.const 9))`,
      { setUp },
    );
    const points = [
      [-31, 48],
      [-32, 48],
      [1, 2],
      [-15, 2],
    ];
    expect(run.numbers(2)).toEqual([1, 1]);
    expect(points.map(([x, z]) => run.editor.sample("aa:heat", x, z))).toEqual([33, 0, 24, 9]);
  });

  test.each([
    ["sample", `(call $fields.sample ${HEAT} (f32list 0 0) (out))`],
    ["read-tile", `(call $fields.read-tile ${tile(0, 0)} (out))`],
  ])("a stranger's tile that makes a mod fault is hidden from %s", (_, reading) => {
    const poison = ({ world: { state } }) => {
      const grid = state.gridOf(state.vocabulary.fields.named("aa:heat"));
      grid.edit(0, 0, state.mods.named("bb"))[0] = 13;
    };
    const code = `${reading} (if (f32.eq (f32.load (out-pointer)) (f32.const 13)) (then unreachable))`;
    const report = probe(code, { setUp: poison }).step(5).report("aa");
    expect(report).toMatchObject({ status: "running", faults: [{ blamed: "bb", count: 1 }] });
  });
});

describe("storage", () => {
  const setUp = ({ world: { state } }) => {
    for (const key of ["é", "b", "B"])
      state.mods.named("aa").storage.set(key, Uint8Array.of(1, 2, 3));
    state.mods.named("bb").storage.set("theirs", Uint8Array.of(4));
  };

  test("has and get see the mod's own keys alone", () => {
    const run = probe(
      `${keep(0, `(call $storage.has (text "é"))`)} ${keep(1, `(call $storage.has (text "theirs"))`)}
      (call $storage.get (text "é") (out)) (call $storage.get (text "theirs") (i32.const 100))`,
      { setUp },
    );
    expect([run.numbers(2), run.list(Uint8Array), run.list(Uint8Array, 100)]).toEqual([
      [1, 0],
      [1, 2, 3],
      [],
    ]);
  });

  test("keys are ordered by code unit", () => {
    const run = probe(
      `(call $storage.keys (out)) ${keep(0, "(out-pointer)")} ${keep(1, "(out-length)")}`,
      { setUp },
    );
    const [pointer, length] = run.numbers(2);
    expect(Array.from({ length }, (_, index) => run.text(pointer + 8 * index))).toEqual([
      "B",
      "b",
      "é",
    ]);
  });

  test("set keeps a copy of its value, and remove takes a key away", () => {
    const { world } = probe(
      `(i32.store8 (i32.const 100) (i32.const 7)) (call $storage.set (text "B") (i32.const 100) (i32.const 1))
      (i32.store8 (i32.const 100) (i32.const 8)) (call $storage.remove (text "é")) (call $storage.remove (text "b"))`,
      { setUp },
    );
    expect(world.state.mods.named("aa").storage.sortedEntries()).toEqual([["B", Uint8Array.of(7)]]);
  });
});
