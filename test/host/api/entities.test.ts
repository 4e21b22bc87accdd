import { describe, expect, test } from "vitest";
import { COUNT, keep, MINE, probe, THEIRS, WORLD } from "./probe.ts";

const [ALONE, COUNTED] = ["(i32.const 0)", "(i32.const 1)"];
const TAG = `(component "aa:tag")`;
const CRATE = `(class "aa:class/crate")`;
const SPAWN = `(call $spawning.spawn ${CRATE} ${[1, 2, 3, 0, 1, 0, 0].map((lane) => `(f32.const ${lane})`).join(" ")})`;
const keepAll = (...expressions: string[]) =>
  expressions.map((one, slot) => keep(slot, one)).join(" ");

describe("queries", () => {
  test("are numbered by name, and give their count and entities", () => {
    const run =
      probe(`${keepAll(`(call $queries.count ${ALONE})`, `(call $queries.count ${COUNTED})`)}
      (call $queries.entities ${COUNTED} (out))`);
    expect([run.numbers(2), run.list(Uint32Array)]).toEqual([
      [1, 2],
      [2, 3],
    ]);
  });

  test("read and write a column across owners", () => {
    const run = probe(`(call $queries.read ${COUNTED} ${COUNT} (out))
      (call $queries.write ${COUNTED} ${COUNT} (i32s -7 8))`);
    expect(run.ints()).toEqual([5, 6]);
    expect([2, 3].map((entity) => run.editor.get(entity, "aa:count").n)).toEqual([-7, 8]);
  });

  test("refuse a column that the query does not include", () => {
    const { fault } = probe(
      `(call $queries.read ${ALONE} (column "transform" "position" "vec3") (out))`,
    );
    expect(fault.message).toContain('query "Alone" does not include "transform"');
  });
});

describe("entities", () => {
  test("exists, is-own and has", () => {
    const asking = (name: string, more = "") =>
      ["(i32.const 0)", WORLD, MINE, THEIRS].map(
        (entity) => `(call $entities.${name} ${entity} ${more})`,
      );
    const run = probe(
      keepAll(...asking("exists"), ...asking("is-own"), ...asking("has", `(component "aa:count")`)),
    );
    expect(run.numbers(12)).toEqual([0, 1, 1, 1, 0, 0, 1, 0, 0, 0, 1, 1]);
  });

  test("owner tells mods apart, and is 0 for no entity", () => {
    const asked = ["(i32.const 0)", MINE, THEIRS].map((one) => `(call $entities.owner ${one})`);
    const [none, mine, theirs] = probe(keepAll(...asked)).numbers(3);
    expect(none).toBe(0);
    expect(new Set([none, mine, theirs]).size).toBe(3);
  });

  test("class-of gives the handle that the class's id binds to", () => {
    const run = probe(
      keepAll(CRATE, `(call $entities.class-of ${THEIRS})`, `(call $entities.class-of ${WORLD})`),
    );
    const [bound, found, none] = run.numbers(3);
    expect(bound).toBeGreaterThan(0);
    expect([found, none]).toEqual([bound, 0]);
  });

  test("get gives the value, or the default where the component is missing", () => {
    expect(probe(`(call $entities.get ${THEIRS} ${COUNT} (out))`).ints()).toEqual([6]);
    expect(probe(`(call $entities.get ${WORLD} ${COUNT} (out))`).ints()).toEqual([0]);
  });

  test("set, add and remove", () => {
    const { editor } = probe(
      `(call $entities.set ${MINE} ${COUNT} (i32s 9))
      (call $entities.add ${THEIRS} ${TAG}) (call $entities.remove ${MINE} ${TAG})`,
      { setUp: ({ world }) => world.editor.set(2, "aa:tag", {}) },
    );
    expect([editor.get(2, "aa:count"), editor.entitiesWith("aa:tag")]).toEqual([{ n: 9 }, [3]]);
  });
});

describe("spawning", () => {
  test("makes an entity with its class's values, where it was asked for, and counts it", () => {
    const left = "(call $spawning.left)";
    const run = probe(keepAll(left, SPAWN, left), { limits: { spawnMax: 10 } });
    expect(run.numbers(3)).toEqual([10, 4, 9]);
    expect(run.editor.get(4, "transform")).toEqual({ position: [1, 2, 3], rotation: [0, 1, 0, 0] });
    expect(run.editor.get(4, "aa:count")).toEqual({ n: 5 });
  });

  test("despawns, and a second time is no fault", () => {
    const run = probe(`(call $spawning.despawn ${MINE})`);
    expect(run.step().report("aa").faults).toEqual([]);
    expect(run.editor.entitiesWith("aa:count")).toEqual([3]);
  });
});

describe("vocabulary", () => {
  test("a name from a mod that is not loaded is 0, which reads as empty and ignores writes", () => {
    const column = `(column "gone:thing" "n" "int")`;
    const names = [
      `(component "gone:thing")`,
      column,
      `(event "gone:Ping")`,
      `(event-column "gone:Ping" "n" "int")`,
      `(field "gone:heat")`,
      `(class "gone:class/crate")`,
    ];
    const run =
      probe(`${keepAll(...names, SPAWN.replace(CRATE, "(i32.const 0)"), "(call $events.count (i32.const 0))")}
      (call $entities.set ${MINE} ${column} (i32s 1)) (call $entities.add ${MINE} (i32.const 0))
      (call $queries.write ${ALONE} ${column} (i32s 1))
      (call $events.raise (i32.const 0) (i32s) (i32s))
      (call $fields.set-background (i32.const 0) (f32.const 1))
      (call $queries.entities ${ALONE} (out)) (call $entities.get ${MINE} ${column} (out))`);
    expect([run.numbers(8), run.ints(), run.world.state.raised]).toEqual([
      Array(8).fill(0),
      [],
      [],
    ]);
  });

  test.each([
    [`(component "aa:nothing")`, 'aa has no component "aa:nothing"'],
    [`(column "aa:count" "m" "int")`, 'aa has no component field "aa:count.m"'],
    [`(event-column "aa:Ping" "n" "bool")`, "aa:Ping.n is of type int, not bool"],
    [`(field "__proto__")`, 'core has no field "__proto__"'],
    [`(class "core:entity")`, 'core has no class "core:entity"'],
  ])("%s is a fault", (binding, message) => {
    expect(probe(`(drop ${binding})`).fault).toMatchObject({
      kind: "invalid",
      message: expect.stringContaining(message),
    });
  });

  test("a column binds by name, so its component can gain a field", () => {
    const components = {
      count: { fields: { added: { type: "vec3" }, n: { type: "int" } } },
      tag: {},
    };
    expect(probe(`(call $queries.read ${COUNTED} ${COUNT} (out))`, { components }).ints()).toEqual([
      5, 6,
    ]);
  });
});
