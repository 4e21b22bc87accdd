import { expect, test } from "vitest";
import { ModFault } from "../../../kernel/mod/fault.ts";
import { kernelWorld } from "../../fixtures/kernel-world.ts";

const POISON = 13;
const HEAT = { cellM: 1, min: 0, max: 99, contributions: { max: 99, rangeM: 8 } };

function refuse(values: number[]): void {
  if (values.includes(POISON)) throw new ModFault("trap", "division by zero.");
}

/** Counts each carrier's ticks in `age`. */
function age(_, named): void {
  refuse(named.read("pp:part.gear"));
  named.write(
    "pp:part.age",
    named.read("pp:part.age").map((ticks) => ticks + 1),
  );
}

/** The provider `pp`, whose systems run the functions in order, beside some strangers. */
function providerWith(runs, { strangers = ["aa", "bb"], limits = {}, others = {} } = {}) {
  const manifest = {
    writes: ["pp:part", "transform"],
    eventsIn: ["pp:Asked"],
    eventsOut: ["pp:Asked"],
    fieldsRead: ["pp:heat"],
    queries: { Parts: { with: ["pp:part"] }, Things: { with: ["transform"] } },
  };
  const classes = { car: { components: { "pp:part": {} } }, rock: {} };
  const fields = { gear: { type: "int" }, age: { type: "int" }, target: { type: "entity" } };
  return kernelWorld({
    pp: {
      limits,
      components: { part: { fields } },
      events: { asked: { open: true, fields: { n: { type: "int" } } } },
      fields: { heat: HEAT },
      classes,
      systems: Object.fromEntries(runs.map((run, index) => [`s${index}`, { ...manifest, run }])),
    },
    ...Object.fromEntries(strangers.map((id) => [id, { classes, ...others[id] }])),
  });
}

const car = (world, mod: string, part = {}) => world.place(`${mod}:class/car`, { "pp:part": part });
const ageOf = (world, entity: number) => world.editor.get(entity, "pp:part").age;
const verdict = (world) => ({
  suspended: world.mod("pp").standing.suspended,
  blamed: world.faults("pp").map(({ blamed }) => blamed),
});
const blames = (...blamed: string[]) => ({ suspended: false, blamed });
const OWN_FAULT = { suspended: true, blamed: [undefined] };

test("a stranger's row is quarantined, and nobody else misses a tick", () => {
  const world = providerWith([age]);
  const cars = [car(world, "pp"), car(world, "aa"), car(world, "bb", { gear: POISON })];
  world.step(10);
  expect(verdict(world)).toEqual(blames("bb"));
  expect(cars.map((entity) => ageOf(world, entity))).toEqual([10, 10, 0]);
  expect(world.faults("pp")[0].message).toContain("only with data from bb");
});

test("the provider's own row is its own fault", () => {
  const world = providerWith([age]);
  car(world, "pp", { gear: POISON });
  car(world, "aa");
  expect(verdict(world.step(5))).toEqual(OWN_FAULT);
});

test("a fault that a fresh instance does not repeat blames no stranger", () => {
  const world = providerWith([(call) => refuse(call.isTrial ? [] : [POISON])]);
  car(world, "aa");
  expect(verdict(world.step(5))).toEqual(OWN_FAULT);
});

test("one culprit among 32 is found in at most 2 + log2(32) trials", () => {
  const strangers = Array.from({ length: 32 }, (_, index) => `m${index}`);
  for (const culprit of ["m0", "m17", "m9"]) {
    let trials = 0;
    const counting = (call, named) => {
      trials += Number(call.isTrial);
      age(call, named);
    };
    const world = providerWith([counting], { strangers });
    for (const id of strangers) car(world, id, { gear: id === culprit ? POISON : 0 });
    expect(verdict(world.step(3))).toEqual(blames(culprit));
    expect(trials).toBeLessThanOrEqual(7);
  }
});

test("any number of culprits leave the provider running", () => {
  const strangers = ["aa", "bb", "cc", "dd", "ee"];
  const world = providerWith([age], { strangers });
  for (const id of strangers) car(world, id, { gear: POISON });
  expect(verdict(world.step(10))).toEqual(blames(...strangers));
});

test("a quarantine ends after 600 ticks, and doubles if the data is still bad", () => {
  const world = providerWith([age]);
  const entity = car(world, "aa", { gear: POISON });
  world.step(601);
  expect(world.faults("pp")).toMatchObject([{ tick: 0, count: 2 }]);
  world.editor.set(entity, "pp:part", { gear: 1 });
  expect(ageOf(world.step(1199), entity)).toBe(0);
  expect(ageOf(world.step(), entity)).toBe(1);
});

test("a stranger's event is quarantined, and the others' are still heard that tick", () => {
  const heard = [];
  const listen = (call, named) => {
    const values = named.received("pp:Asked").map(({ n }) => n);
    refuse(values);
    if (!call.isTrial) heard.push(...values);
  };
  const world = providerWith([listen]);
  for (let tick = 0; tick < 4; tick++) {
    world.editor.raise("pp:Asked", { n: POISON }, "aa");
    world.editor.raise("pp:Asked", { n: tick }, "bb");
    world.step();
  }
  expect(verdict(world)).toEqual(blames("aa"));
  expect(heard).toEqual([0, 1, 2, 3]);
});

test("a stranger's tiles are quarantined", () => {
  const spread = (call, named) =>
    refuse(call.fields.tiles(named.field("pp:heat")).map(({ cells }) => cells[0]));
  const heat = (call, named) =>
    call.fields.contribute(named.field("pp:heat"), {
      source: 2,
      xM: 0,
      zM: 0,
      amount: named.tick ? 0 : POISON,
    });
  const others = { aa: { systems: { heat: { fieldsWritten: ["pp:heat"], run: heat } } } };
  const world = providerWith([spread], { others });
  world.place("aa:class/rock");
  expect(verdict(world.step(5))).toEqual(blames("aa"));
});

const costly = (call, named) => {
  call.fuel -= 10 * named.entities().length;
};

function crowded(runs, limits = {}) {
  const world = providerWith(runs, { limits: { fuelPerTick: 1000, ...limits } });
  for (let index = 0; index < 103; index++) car(world, index < 4 ? "bb" : "aa");
  return world.step(5);
}

test("when rows use up the fuel between them, the mod with most is quarantined", () => {
  expect(verdict(crowded([costly]))).toEqual(blames("aa"));
});

test("fuel that an earlier system spent on a stranger is no fault of a later one", () => {
  const nearlyAll = (call, named) => {
    call.fuel -= 9 * named.entities().length;
  };
  const steady = (call) => {
    call.fuel -= 100;
  };
  expect(verdict(crowded([nearlyAll, steady]))).toEqual(blames("aa"));
});

test("an earlier system that has used its events for the tick does not hide the culprit", () => {
  const announce = (_, named) => named.raise("pp:Asked");
  expect(verdict(crowded([announce, costly], { eventsPerTick: 1 }))).toEqual(blames("aa"));
});

const moveTargets = (_, named) => {
  for (const target of named.read("pp:part.target"))
    named.set(target, "transform.position", [1, 1, 1]);
};

test.each(["car", "rock"])(
  "a %s that lures the provider into a denied write is quarantined",
  (name) => {
    const world = providerWith([moveTargets]);
    const victim = world.place("bb:class/rock");
    world.place(`aa:class/${name}`, { "pp:part": { target: victim } });
    expect(verdict(world.step(5))).toEqual(blames("aa"));
    expect(world.editor.get(victim, "transform").position).toEqual([0, 0, 0]);
  },
);

test("a mod that meddles with entities that never opted in has no excuse, even if it tags them", () => {
  const tag = (_, named) => named.add(2, "pp:part");
  const meddle = (_, named) => {
    for (const entity of named.entities()) named.set(entity, "transform.position", [1, 1, 1]);
  };
  const world = providerWith([tag, meddle]);
  world.place("aa:class/rock");
  expect(verdict(world.step(5))).toEqual(OWN_FAULT);
});

test("trials leave nothing behind", () => {
  const busy = (call, named) => {
    named.spawn("pp:class/rock");
    call.random.nextFraction();
    refuse(named.read("pp:part.gear"));
  };
  const hashAfter = (gear: number) => {
    const world = providerWith([busy]);
    const entity = car(world, "aa", { gear });
    world.step(3).editor.set(entity, "pp:part", { gear: 0 });
    return world.hash();
  };
  expect(hashAfter(POISON)).toBe(hashAfter(0));
});
