import { describe, expect, test } from "vitest";
import { kernelWorld } from "../../fixtures/kernel-world.ts";
import { oneCall } from "../one-call.ts";

const NUMBER = { fields: { n: { type: "int" } } };
const OWN = "entity.write:own";
const PROVIDED = "entity.write:provided";
const [WORLD, MINE, THEIRS, CARRIER, MOVER, TAGGED] = [1, 2, 3, 4, 5, 6];
const WRITES = ["transform", "powered", "aa:note", "aa:motor", "aa:score", "bb:secret"];

function attempt(run, { caps = [OWN, PROVIDED], provides = [], depends = [], system = {} } = {}) {
  const mods = {
    aa: {
      caps,
      provides,
      depends,
      components: {
        note: NUMBER,
        motor: { ...NUMBER, allows: ["kinematic"] },
        score: { ...NUMBER, world: true },
        glow: { ...NUMBER, cosmetic: true },
      },
      classes: { mine: { components: { "aa:note": {}, "bb:secret": {} } } },
      events: { ping: {} },
      fields: { heat: { cellM: 1, min: 0, max: 1 } },
    },
    bb: {
      components: { secret: NUMBER },
      classes: {
        plain: { components: { "bb:secret": {}, powered: {} } },
        carrier: { components: { "aa:note": {} } },
        mover: { components: { "aa:motor": {} } },
      },
    },
  };
  const setUp = (world) => {
    for (const id of ["aa:class/mine", "bb:class/plain", "bb:class/carrier", "bb:class/mover"]) {
      world.place(id);
    }
    world.place("bb:class/plain", { "aa:motor": {} });
  };
  return oneCall(mods, { system: { writes: WRITES, ...system }, setUp }, run);
}

const VALUES = { "transform.position": [1, 2, 3], "powered.level": 0.5 };
const NOT_THEIRS = /which belongs to bb\. A mod changes its own entities/;
const lacking = (capability: string) => new RegExp(`without the "${capability}" capability`);

const WRITE_CASES = [
  ["its own entity", MINE, "transform.position", { caps: [OWN] }],
  ["another's component on its own entity", MINE, "bb:secret.n", { caps: [OWN] }],
  [
    "its own entity, without the capability",
    MINE,
    "bb:secret.n",
    { caps: [PROVIDED] },
    lacking(OWN),
  ],
  ["another's entity", THEIRS, "transform.position", {}, NOT_THEIRS],
  ["another's component", THEIRS, "bb:secret.n", {}, NOT_THEIRS],
  ["its component on a carrier", CARRIER, "aa:note.n", { caps: [PROVIDED] }],
  [
    "its component, without the capability",
    CARRIER,
    "aa:note.n",
    { caps: [OWN] },
    lacking(PROVIDED),
  ],
  ["its globals on the world", WORLD, "aa:score.n", { caps: [PROVIDED] }],
  ["the place of a carrier that allows that", MOVER, "transform.position", { caps: [PROVIDED] }],
  ["the place of a carrier that does not", CARRIER, "transform.position", {}, NOT_THEIRS],
  [
    "the place of an entity whose class did not opt in",
    TAGGED,
    "transform.position",
    {},
    NOT_THEIRS,
  ],
  ["a core component that it provides", THEIRS, "powered.level", { provides: ["powered"] }],
  ["a core component that it does not", THEIRS, "powered.level", {}, NOT_THEIRS],
];

const WAYS = {
  "one at a time": (named, entity, label, value) => named.set(entity, label, value),
  "through a query": (named, entity, label, value) => {
    const entities = named.entities();
    named.write(
      label,
      named.read(label).map((old, row) => (entities[row] === entity ? value : old)),
    );
  },
};

describe.each(Object.entries(WAYS))("writing %s", (_, write) => {
  test.each(WRITE_CASES)("%s", (_name, entity, label, options, denial = undefined) => {
    const [component, field] = label.split(".");
    const value = VALUES[label] ?? 7;
    const system = { queries: { Rows: { with: [component] } } };
    const { world, fault } = attempt((_call, named) => write(named, entity, label, value), {
      ...options,
      system,
    });
    const stored = world.editor.get(entity, component)[field];
    if (denial) {
      expect(fault).toMatchObject({ kind: "denied", message: expect.stringMatching(denial) });
      expect(stored).not.toEqual(value);
    } else {
      expect(fault).toBeUndefined();
      expect(stored).toEqual(value);
    }
  });
});

test("a mod adds its own component to anything, and removes it", () => {
  const { world } = attempt((_, named) => {
    named.add(THEIRS, "aa:note");
    named.set(THEIRS, "aa:note.n", 4);
    named.remove(TAGGED, "aa:motor");
  });
  expect(world.editor.get(THEIRS, "aa:note")).toEqual({ n: 4 });
  expect(world.editor.get(TAGGED, "aa:motor")).toBeUndefined();
  expect([world.mod("aa").attachments, world.mod("bb").attachments]).toEqual([1, 0]);
});

test.each([
  ["another's component", "bb:secret", []],
  ["a core component, even as its provider", "powered", ["powered"]],
])("a mod may not add %s to another's entity", (_, component, provides) => {
  const { fault } = attempt((_call, named) => named.add(CARRIER, component), { provides });
  expect(fault.kind).toBe("denied");
});

test("a component of the class stays", () => {
  const { fault } = attempt((_, named) => named.remove(MINE, "aa:note"));
  expect(fault.message).toContain('"aa:note" is part of class aa:class/mine');
});

test("a mod spawns a stranger's class only if it depends on that mod, and then owns it", () => {
  const spawn = (_, named) => named.spawn("bb:class/plain");
  expect(attempt(spawn).fault.message).toContain('Add "bb" to depends');
  const { world, result } = attempt(spawn, { depends: ["bb"] });
  expect(world.state.entities.groupOf(result).owner.id).toBe("aa");
});

test("a provider may not despawn its carriers", () => {
  expect(attempt((call) => call.entities.despawn(MOVER)).fault.message).toContain("belongs to bb");
});

test.each([
  ["reads", (_, named) => named.get(MINE, "aa:note.n")],
  ["reads", (_, named) => named.has(MINE, "aa:note")],
  ["writes", (_, named) => named.set(MINE, "transform.position", [0, 0, 0])],
  ["writes", (_, named) => named.add(MINE, "aa:motor")],
  ["writes", (_, named) => named.write("transform.position", named.read("transform.position"))],
  ["fieldsRead", (call, named) => call.fields.readable(named.field("aa:heat"))],
  ["fieldsWritten", (call, named) => call.fields.setBackground(named.field("aa:heat"), 1)],
  ["eventsIn", (_, named) => named.received("aa:Ping")],
  ["eventsOut", (_, named) => named.raise("aa:Ping")],
])("a use outside the system's %s is denied, naming that list", (list, run) => {
  const system = { writes: [], reads: ["transform"], queries: { All: { with: ["transform"] } } };
  const { fault } = attempt(run, { system });
  expect(fault.kind).toBe("denied");
  expect(fault.message).toContain(`is not in this system's "${list}". Add it to aa:system/main.`);
});

test.each([
  ["spawn", (_, named) => named.spawn("aa:class/mine")],
  ["despawn", (call) => call.entities.despawn(MINE)],
  ['change "aa:note"', (_, named) => named.set(MINE, "aa:note.n", 1)],
  ["raise events", (_, named) => named.raise("aa:Ping")],
  ["change fields", (call, named) => call.fields.setBackground(named.field("aa:heat"), 1)],
  ["change storage", (call) => call.storage.set("key", Uint8Array.of(1))],
])("a post system cannot %s", (action, run) => {
  const system = { phase: "post", eventsOut: ["aa:Ping"], fieldsWritten: ["aa:heat"] };
  expect(attempt(run, { system }).fault.message).toContain(`a "post" system cannot ${action}`);
});

describe("what another mod removes cannot make this one fault", () => {
  function afterRemoval(remove) {
    let read: unknown;
    const keeper = {
      writes: ["aa:note"],
      run(_, named) {
        if (named.tick === 0) named.add(2, "aa:note");
        named.set(2, "aa:note.n", 7);
        read = named.get(2, "aa:note.n");
      },
    };
    const world = kernelWorld({
      aa: { components: { note: NUMBER }, systems: { keeper } },
      bb: { classes: { crate: {} }, systems: { owner: { writes: ["aa:note"], run: remove } } },
    });
    world.place("bb:class/crate");
    return { faults: world.step(5).faults("aa"), read };
  }

  test("an entity", () => {
    expect(afterRemoval((call) => call.entities.despawn(2))).toEqual({ faults: [], read: 0 });
  });

  test("a component", () => {
    expect(afterRemoval((_, named) => named.remove(2, "aa:note"))).toEqual({ faults: [], read: 0 });
  });

  test("but changing a component that the mod never added to its own entity is its mistake", () => {
    const { fault } = attempt((_, named) => named.set(MINE, "aa:motor.n", 1));
    expect(fault.message).toContain("Add the component first");
  });
});
