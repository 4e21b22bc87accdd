import { describe, expect, test } from "vitest";
import { World } from "../../../host/runtime/world.ts";
import { joinsOf } from "../../../kernel/overlays/anchoring.ts";
import { TERRAIN_KEY } from "../../../kernel/overlays/change.ts";
import { iid, overlayMod, place, wire, wiredWorld } from "../../fixtures/wired-world.ts";

const at = (x: number) => ({ world: [x, 0, 0] });
const move = (x: number, more = {}) => ({
  op: "modify",
  target: iid("it"),
  set: { at: at(x) },
  ...more,
});
const editor = (id: string, entries: object[]) =>
  overlayMod(id, entries, { depends: ["aa"], manifest: { touches: [iid("it")] } });

function change(run: ReturnType<typeof wiredWorld>, layer: string, entry: object) {
  run.world.queueInput({
    kind: "change-layer",
    change: { layer, author: "aa", source: "test", entry },
  });
  run.step();
}

describe("merge order", () => {
  test("the mod that loads later wins, field by field", () => {
    const run = wiredWorld({
      aa: overlayMod("aa", [place("it", "counter", { kv: { min: 0, max: 9 } })]),
      cc: editor("cc", [move(3)]),
      bb: editor("bb", [move(2), { op: "modify", target: iid("it"), set: { kv: { max: 5 } } }]),
    });
    expect(run.position("it")).toEqual([3, 0, 0]);
    expect(run.world.state.instances.withId(iid("it"))?.kv).toEqual({ min: 0, max: 5 });
  });

  test("a later layer wins, whichever was written first", () => {
    const run = wiredWorld([place("it", "relay")]);
    const layers = ["generated", "overlay", "canonical", "personal", "session"];
    const seen = [3, 4, 2, 1, 0].map((index) => {
      change(run, layers[index], move(index));
      return run.position("it")[0];
    });
    expect(seen).toEqual([3, 4, 4, 4, 4]);
  });

  test("a removal stands against a later modify, and unset clears a field", () => {
    const removed = wiredWorld({
      aa: overlayMod("aa", [place("it", "relay")]),
      bb: editor("bb", [{ op: "remove", target: iid("it") }]),
      cc: editor("cc", [move(3)]),
    });
    expect(removed.world.entityCount).toBe(0);
    const cleared = wiredWorld([
      place("it", "relay", { kv: { startDisabled: true } }),
      { op: "modify", target: iid("it"), unset: ["kv"] },
    ]);
    expect(cleared.world.state.instances.withId(iid("it"))?.kv).toBeUndefined();
  });

  test("a change leaves the rest of an entity as play left it", () => {
    const run = wiredWorld([
      place("it", "relay", { conns: [wire("OnTrigger > !self.Enable", { times: 1 })] }),
    ]);
    const entity = run.entity("it");
    run.fire("it", "Trigger");
    run.world.editor.set(entity, "transform", { position: [7, 0, 0] });
    change(run, "personal", { op: "modify", target: iid("it"), set: { name: "renamed" } });
    change(run, "personal", { op: "modify", target: iid("it"), set: { name: "again" } });
    expect([run.entity("it"), run.position("it")]).toEqual([entity, [7, 0, 0]]);
    expect(run.world.state.instances.of(entity)).toMatchObject({ name: "again", wires: [] });
  });

  test("a link holds until it or one of its ends is removed", () => {
    const socket = { systems: { power: { role: "conductor", ports: ["in"] } } };
    const link = (slug: string, b: string) => ({ op: "link", slug, a: iid("x"), b: iid(b) });
    const entries = [..."xyz"].map((slug) => place(slug, "aa:class/socket"));
    const run = wiredWorld({
      aa: overlayMod("aa", [...entries, link("xy", "y"), link("xz", "z")], { classes: { socket } }),
    });
    const joins = () => joinsOf(run.world.state.layers).map(({ entry }) => entry.iid);
    expect(joins()).toEqual([iid("xy"), iid("xz")]);
    change(run, "personal", { op: "remove", target: iid("y") });
    expect(joins()).toEqual([iid("xz")]);
    change(run, "personal", { op: "remove", target: iid("xz") });
    expect(joins()).toEqual([]);
  });

  test("terrain stamps are kept in merge order", () => {
    const stamp = (size: number) => ({ op: "terrain", stamp: { bbox: [0, 0, size, size] } });
    const run = wiredWorld({
      aa: overlayMod("aa", [stamp(1)], { manifest: { touches: ["terrain"] } }),
    });
    change(run, "session", stamp(3));
    change(run, "canonical", stamp(2));
    const changes = run.world.state.layers.changesTo(TERRAIN_KEY);
    expect(changes.map(({ entry }) => entry.stamp.bbox[2])).toEqual([1, 2, 3]);
  });
});

describe("reset policies", () => {
  const ttl = (ttlS: number, more = {}) => ({ reset: { mode: "ttl", ttlS, ...more } });

  test("a placement with a ttl goes on time, and is not killed", () => {
    const run = wiredWorld([
      place("it", "relay", { ...ttl(1), conns: [wire("OnKilled > other.Trigger")] }),
      place("other", "relay"),
    ]);
    expect(run.step(60).entity("it")).toBeDefined();
    expect(run.step(1).entity("it")).toBeUndefined();
    expect(run.step(5).trace).toEqual([]);
  });

  test("what a change hid comes back when the change runs out", () => {
    const run = wiredWorld([place("it", "relay", { at: at(1) })]);
    run.step(100);
    change(run, "canonical", move(2, ttl(2)));
    change(run, "personal", {
      op: "remove",
      target: iid("it"),
      ...ttl(1, { regrow: "eased", easeS: 0.5 }),
    });
    expect(run.step(59).entity("it")).toBeUndefined();
    expect(run.step(1).position("it")).toEqual([2, 0, 0]);
    expect(run.step(59).position("it")).toEqual([1, 0, 0]);
  });

  test.each([
    ["session", ["never", "wipe", "ttl", "none"]],
    ["wipe", ["never", "none"]],
  ])("the end of a %s leaves %j", (occasion, left) => {
    const policies = {
      never: { reset: { mode: "never" } },
      session: { reset: { mode: "session" } },
      wipe: { reset: { mode: "wipe" } },
      ttl: ttl(99),
      none: {},
    };
    const run = wiredWorld(
      Object.entries(policies).map(([slug, policy]) => place(slug, "relay", policy)),
    );
    change(run, "session", {
      op: "place",
      iid: iid("guest"),
      class: "core:logic/relay",
      at: at(0),
    });
    run.world.queueInput({ kind: "reset", occasion });
    run.step();
    expect([...Object.keys(policies), "guest"].filter((slug) => run.entity(slug))).toEqual(left);
  });

  test("a world restored at any tick keeps its layers, timers and deadlines", () => {
    const run = wiredWorld([
      place("it", "relay", ttl(0.3)),
      place("clock", "timer", {
        kv: { random: [0.1, 0.2] },
        parent: iid("it"),
        conns: [wire("OnTimer > it.Toggle", { times: 2, delay: 0.1 })],
      }),
    ]);
    change(run, "personal", move(5, ttl(0.1)));
    const copies = [];
    for (let tick = 0; tick < 30; tick++) {
      copies.push(
        World.restore(run.modSet, structuredClone(run.world.snapshot()), { clock: false }),
      );
      run.step();
      for (const copy of copies) copy.step();
      expect(new Set(copies.map((copy) => copy.hash()))).toEqual(new Set([run.world.hash()]));
    }
    expect(run.entity("it")).toBeUndefined();
  });
});

test("children keep their places as their parent moves and turns", () => {
  const run = wiredWorld([
    place("grandchild", "relay", { at: { world: [2, 1, 0] }, parent: iid("child") }),
    place("child", "relay", { at: at(2), parent: iid("it") }),
    place("it", "relay", { at: at(1) }),
  ]);
  const quarterTurn = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
  run.world.editor.set(run.entity("it"), "transform", {
    position: [10, 0, 0],
    rotation: quarterTurn,
  });
  run.step();
  const near = (position: number[]) => position.map((metres) => expect.closeTo(metres, 5));
  expect(run.position("child")).toEqual(near([10, 0, -1]));
  expect(run.position("grandchild")).toEqual(near([10, 1, -1]));
});

test("instances hash alike after passing through JSON, which drops their unset keys", () => {
  const run = wiredWorld([place("it", "relay", { name: undefined })]);
  run.step();
  const snapshot = structuredClone(run.world.snapshot());
  const { portable } = snapshot.state;
  portable.instances = JSON.parse(JSON.stringify(portable.instances));
  const copy = World.restore(run.modSet, snapshot, { clock: false });
  const entry = { op: "modify", target: iid("it"), set: { name: "late" } };
  for (const world of [run.world, copy]) {
    world.queueInput({
      kind: "change-layer",
      change: { layer: "personal", author: "aa", source: "test", entry },
    });
    world.step();
  }
  expect(copy.hash()).toBe(run.world.hash());
});
