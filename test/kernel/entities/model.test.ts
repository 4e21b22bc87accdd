// The store and its queries, against a map of plain objects.
import fc from "fast-check";
import { expect, test } from "vitest";
import { kernelWorld } from "../../fixtures/kernel-world.ts";

const COMPONENTS = ["aa:x", "aa:y", "aa:z"];
const CLASSES = { bare: [], one: ["aa:x"], two: ["aa:x", "aa:y"] };
const QUERIES = {
  A: { with: ["aa:x"] },
  B: { with: ["aa:x", "aa:z"] },
  C: { with: ["aa:y"], without: ["aa:z"] },
  D: { with: ["aa:z", "aa:y"], without: ["aa:x"] },
  E: { with: ["aa:z"], own: true },
};

const pick = fc.nat(999);
const component = fc.constantFrom(...COMPONENTS);
const step = fc.oneof(
  fc.record({
    is: fc.constant("place"),
    owner: fc.constantFrom("aa", "bb"),
    className: fc.constantFrom(...Object.keys(CLASSES)),
    count: fc.integer({ min: 1, max: 40 }),
  }),
  fc.record({
    is: fc.constantFrom("destroy", "add", "add", "remove", "set"),
    picks: fc.array(pick, { maxLength: 60, size: "max" }),
    component,
    value: pick,
  }),
  fc.record({ is: fc.constant("write"), query: fc.nat(4), value: pick }),
);

class Model {
  entities = new Map();
  nextId = 2;

  place(owner: string, className: string): void {
    const values = new Map(CLASSES[className].map((name) => [name, 0]));
    this.entities.set(this.nextId++, { owner, className, values });
  }

  picked(picks: number[]): number[] {
    const ids = [...this.entities.keys()];
    return ids.length === 0 ? [] : picks.map((index) => ids[index % ids.length]);
  }

  /** By owner, then class, then id. */
  matching({ with: required, without = [], own = false }): number[] {
    const keyOf = (id: number) =>
      `${this.entities.get(id).owner} ${this.entities.get(id).className}`;
    return [...this.entities]
      .filter(([, { values }]) => required.every((name) => values.has(name)))
      .filter(([, { values }]) => !without.some((name) => values.has(name)))
      .filter(([, { owner }]) => !own || owner === "aa")
      .map(([id]) => id)
      .sort((a, b) => keyOf(a).localeCompare(keyOf(b), "en") || a - b);
  }
}

/** Applies a change to the model and, as the provider's system, to the world. */
function edit(model: Model, named, { is, picks, component, value, query }): void {
  if (is === "write") {
    const spec = Object.values(QUERIES)[query];
    const ids = model.matching(spec);
    for (const id of ids) model.entities.get(id).values.set(spec.with[0], id + value);
    named.write(
      `${spec.with[0]}.n`,
      ids.map((id) => id + value),
      query,
    );
    return;
  }
  for (const id of model.picked(picks ?? [])) {
    const { className, values } = model.entities.get(id);
    if (is === "add" && !values.has(component)) {
      values.set(component, 0);
      named.add(id, component);
    } else if (is === "remove" && !CLASSES[className].includes(component)) {
      values.delete(component);
      named.remove(id, component);
    } else if (is === "set" && values.has(component)) {
      values.set(component, value);
      named.set(id, `${component}.n`, value);
    }
  }
}

function compare(model: Model, named): void {
  for (const [index, spec] of Object.values(QUERIES).entries()) {
    const ids = model.matching(spec);
    expect(named.entities(index)).toEqual(ids);
    for (const name of spec.with) {
      const expected = ids.map((id) => model.entities.get(id).values.get(name));
      expect(named.read(`${name}.n`, index)).toEqual(expected);
    }
  }
}

function modsRunning(change, check) {
  const manifest = { writes: COMPONENTS, queries: QUERIES };
  const record = { fields: { flag: { type: "bool" }, n: { type: "int" } } };
  const classes = Object.entries(CLASSES).map(([name, carried]) => [
    name,
    { components: Object.fromEntries(carried.map((one) => [one, {}])) },
  ]);
  return {
    aa: {
      components: { x: record, y: record, z: record },
      classes: Object.fromEntries(classes),
      systems: { a: { ...manifest, run: change }, b: { ...manifest, run: check } },
    },
    bb: {},
  };
}

test("queries, counts and the incremental hash follow any run of changes", () => {
  const property = fc.property(fc.array(step, { minLength: 10, maxLength: 25 }), (steps) => {
    const model = new Model();
    const mods = modsRunning(
      (_, named) => edit(model, named, steps[named.tick]),
      (_, named) => compare(model, named),
    );
    const world = kernelWorld(mods);
    for (const { is, owner, className, count, picks } of steps) {
      for (let index = 0; is === "place" && index < count; index++) {
        model.place(owner, className);
        world.place(`aa:class/${className}`, {}, owner);
      }
      const doomed = is === "destroy" ? model.picked(picks) : [];
      for (const id of doomed) model.entities.delete(id);
      world.state.entities.destroy(doomed);
      world.step();

      const all = [...model.entities.values()];
      const added = all.map(({ className, values }) => values.size - CLASSES[className].length);
      expect(world.faults("aa")).toEqual([]);
      expect(world.state.entities.count).toBe(1 + all.length);
      expect(world.mod("aa").attachments).toBe(added.reduce((sum, one) => sum + one, 0));
      expect(world.hash()).toBe(kernelWorld(mods, { snapshot: world.snapshot() }).hash());
    }
  });
  fc.assert(property, { seed: 2, numRuns: 30 });
});

test("the store keeps nothing for classes and components that are no longer in use", () => {
  const world = kernelWorld(modsRunning());
  const { entities, vocabulary } = world.state;
  const z = vocabulary.components.named("aa:z");
  const kept = world.place("aa:class/one", { "aa:z": {} });
  const doomed = Object.keys(CLASSES).map((name) =>
    world.place(`aa:class/${name}`, { "aa:z": {} }, "bb"),
  );
  entities.destroy(doomed);
  entities.detach(z, [kept]);
  expect(entities.groups.map(({ owner }) => owner.id)).toEqual(["aa", "core"]);
  expect(entities.groupOf(kept).components.has(z)).toBe(false);
  expect(entities.groupsWith(z)).toEqual([]);
});

test("a query that needs a component of an absent mod is empty, and one that excludes it is whole", () => {
  let counts: unknown;
  const main = {
    reads: ["transform", "gone:thing"],
    queries: {
      Needing: { with: ["transform", "gone:thing"] },
      Shunning: { with: ["transform"], without: ["gone:thing"] },
    },
    run: (_, named) => {
      counts = [named.entities(0).length, named.entities(1).length];
    },
  };
  const world = kernelWorld({ aa: { classes: { crate: {} }, systems: { main } } });
  world.place("aa:class/crate");
  world.step();
  expect(counts).toEqual([0, 1]);
});
