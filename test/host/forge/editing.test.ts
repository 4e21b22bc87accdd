import { describe, expect, test, vi } from "vitest";
import {
  CRATE,
  change,
  forgeIn,
  loadYard,
  POST,
  removal,
  thing,
  townId,
  weld,
} from "../../fixtures/forge-yard.ts";
import { wire } from "../../fixtures/wired-world.ts";

const YARD = loadYard();
const to = (x: number, y: number, z: number) => ({ at: { world: [x, y, z] } });

describe("a group", () => {
  test("takes effect in the running world, and its wires work", () => {
    const { ann, step } = forgeIn(YARD);
    step(10);
    const { relay, tally } = ann.build(
      thing("relay", "relay", { conns: [wire("OnTrigger > #tally.Add", { param: 2 })] }),
      thing("tally", "counter"),
    );
    const { cursor } = ann.ask("feed");
    ann.must("fire", { iid: relay, input: "Trigger" });
    step();
    const { pulses, outputs, status } = ann.ask("feed", { cursor });
    expect(pulses.at(-1)).toEqual({
      tick: 12,
      source: relay,
      output: "OnTrigger",
      target: tally,
      input: "Add",
    });
    expect(outputs).toContainEqual({ iid: tally, output: "OutValue", value: 2, tick: 12 });
    expect(status.budget).toMatchObject({
      entities: { used: 2 },
      wires: { used: 1 },
      firesPerSecond: { used: 2 },
    });
  });

  test("applies whole or not at all, and a check changes nothing", () => {
    const [tried, untouched] = [forgeIn(YARD), forgeIn(YARD)];
    const bad = tried.ann.ask("apply", {
      entries: [thing("a", CRATE), thing("b", "kit:prop/crat")],
    });
    expect(bad.reason).toBe('No class "kit:prop/crat". Did you mean "kit:prop/crate"?');
    const checked = tried.ann.ask("check", { entries: [thing("a", CRATE)] });
    for (const { step } of [tried, untouched]) step();
    expect(tried.world.hash()).toBe(untouched.world.hash());
    expect(tried.ann.ask("apply", { entries: [thing("a", CRATE)] })).toEqual(checked);
  });

  test.each([
    ["abstract-class", [thing("a", "core:entity")]],
    ["unknown-keyvalue", [thing("a", POST, { kv: { colour: 1 } })]],
    ["invalid-value", [thing("a", "timer", { kv: { interval: 0.05 } })]],
    [
      "invalid-value",
      [thing("a", "relay", { conns: [wire("OnTrigger > !caller.Kill", { param: {} })] })],
    ],
    ["unknown-input", [thing("a", "relay", { conns: [wire("OnTrigger > !self.Open")] })]],
    ["param-type", [thing("a", "counter", { conns: [wire("OnHitMax > !self.Add")] })]],
    ["parent-cycle", [thing("a", POST, { parent: "#b" }), thing("b", POST, { parent: "#a" })]],
    ["cannot-join", [thing("a", "relay"), weld("#a", "@world")]],
    ["unknown-anchor", [thing("a", POST, { at: { reg: "NZ1", offset: [0, 0, 0] } })]],
    ["unknown-anchor", [thing("a", POST, { parent: "gen#nothing" })]],
    ["owner-only", [change(townId("post"), { conns: [wire("OnUse > !self.Kill")] })]],
    [
      "out-of-scope",
      [thing("a", "relay", { conns: [wire(`OnTrigger > ${townId("bell")}.Kill`)] })],
    ],
    ["bad-id", [{ ...thing("a", CRATE), iid: townId("crate") }]],
    ["duplicate-id", [thing("a", CRATE), thing("a", POST)]],
    ["unsupported", [change(townId("crate"), { reset: { mode: "wipe" } })]],
  ])("is refused for %s", (code, entries) => {
    expect(forgeIn(YARD).owner.refusalOf(...entries)).toBe(code);
  });

  test("is checked against what is already in the layer", () => {
    const { ann } = forgeIn(YARD);
    const { a, b, c } = ann.build(
      thing("a", "relay", { conns: [wire("OnTrigger > lamp*.Trigger")] }),
      thing("b", "relay", { parent: "#a" }),
      thing("c", "relay", { parent: "#b", conns: [wire("OnTrigger > #a.Trigger")] }),
    );
    expect(ann.refusalOf(thing("x", "timer", { name: "lamp1" }))).toBe("unknown-input");
    expect(ann.refusalOf(change(a, { parent: c }))).toBe("parent-cycle");
    expect(ann.refusalOf(change(a, { class: "core:logic/counter", conns: [] }))).toBe(
      "unknown-input",
    );
    const closing = change(b, { name: "lamp2", conns: [wire(`OnTrigger > ${c}.Trigger`)] });
    const { warnings } = ann.must("apply", { entries: [closing] });
    expect(warnings.map(({ code }) => code)).toEqual(["zero-delay-loop"]);
  });

  test("from an assistant is tagged, and is one step", () => {
    const { ann } = forgeIn(YARD);
    ann.must("apply", {
      entries: [thing("a", CRATE), thing("b", POST, { author: "Ann" })],
      agent: "pal",
    });
    expect(ann.layer().entries.map(({ author }) => author)).toEqual(["agent:pal", "agent:pal"]);
    expect(ann.must("undo").label).toBe("Place 2 things (agent:pal)");
    expect(ann.layer().entries).toEqual([]);
  });
});

describe("an edit keeps the rest", () => {
  test("rewiring leaves a fallen crate lying, and moving leaves a counter's count", () => {
    const { ann, step, entity, position, world } = forgeIn(YARD);
    const { crate, tally } = ann.build(
      thing("crate", CRATE, {}, [0, 3, 0]),
      thing("tally", "counter"),
    );
    ann.must("fire", { iid: tally, input: "Add", value: 4 });
    step(90);
    const before = entity(crate);
    ann.build(
      change(crate, { conns: [wire("OnKilled > !self.Kill")] }),
      change(tally, to(1, 2, 3)),
    );
    expect(entity(crate)).toBe(before);
    expect(position(crate)[1]).toBeCloseTo(0.5, 1);
    expect(position(tally)).toEqual([1, 2, 3]);
    expect(world.state.instances.withId(tally).logic.value).toBe(4);
  });

  test("a timer takes up a new interval at once", () => {
    const { ann, step } = forgeIn(YARD);
    const { timer } = ann.build(thing("timer", "timer", { kv: { interval: 1000 } }));
    ann.build(change(timer, { kv: { interval: 0.1 } }));
    step(6);
    expect(ann.ask("feed").outputs).toMatchObject([{ iid: timer, output: "OnTimer" }]);
  });

  test("wires follow a new name, and never come to reach its namesake", () => {
    const { ann } = forgeIn(YARD);
    const { a, b } = ann.build(
      thing("a", "relay", { conns: [wire("OnTrigger > door.Trigger")] }),
      thing("b", "relay", { name: "door" }),
      thing("c", "relay", { name: "hatch" }),
    );
    ann.build(change(b, { name: "gate" }));
    expect(ann.entry(a).conns[0].target).toBe("gate");
    ann.build(change(b, { name: "hatch" }));
    expect(ann.entry(a).conns[0].target).toBe(b);
  });

  test("children move with their parent, in the world and in the layer", () => {
    const { owner, position } = forgeIn(YARD);
    const { a, c } = owner.build(
      thing("a", POST, {}, [0, 0, 0]),
      thing("b", "relay", { parent: "#a" }, [1, 0, 0]),
      thing("c", "relay", { parent: "#b" }, [2, 0, 0]),
    );
    owner.build(
      change(a, { at: { world: [10, 0, 0], rot: [0, 1, 0, 0] } }),
      change(townId("post"), to(60, 0.5, 0)),
    );
    expect(owner.entry(c).at.world).toEqual([8, 0, 0]);
    expect(position(c)).toEqual([8, 0, 0]);
    expect(owner.entry(townId("bell")).set.at.world).toEqual([60, 2, 0]);
  });

  test("a weld holds things where they have come to lie", () => {
    const { ann, step } = forgeIn(YARD);
    const { a } = ann.build(thing("a", CRATE, {}, [0, 3, 0]));
    step(90);
    ann.build(weld(a, "@world"));
    expect(ann.entry(a).at.world[1]).toBeCloseTo(0.5, 1);
  });

  test("undoing a removal brings back its welds, its children and the wires to it", () => {
    const { ann, step, position, world } = forgeIn(YARD);
    const { post, crate, child } = ann.build(
      thing("post", POST, {}, [0, 5, 0]),
      thing("crate", CRATE, {}, [1.1, 5, 0]),
      thing("child", "relay", { parent: "#post", conns: [wire("OnTrigger > #post.Kill")] }),
      weld("#crate", "#post"),
    );
    const { hash } = ann.layer();
    const { warnings, gone } = ann.must("apply", { entries: [removal(post)] });
    expect([warnings[0].message, gone.length]).toEqual(["The wire to it went too.", 2]);
    expect(world.state.physics.welds.links).toEqual([]);
    ann.must("undo");
    expect(ann.layer().hash).toBe(hash);
    step(30);
    expect(position(crate)[1]).toBeCloseTo(5, 1);
    ann.build(change(post, to(0, 6, 0)));
    expect(position(child)[1]).toBe(1.5);
    ann.build(removal(gone[1]));
    step(30);
    expect(position(crate)[1]).toBeLessThan(4.5);
  });

  test("what was destroyed in play comes back when it is restarted or edited", () => {
    const { ann, entity } = forgeIn(YARD);
    const { a } = ann.build(thing("a", CRATE));
    const shown = () => ann.ask("feed").things.find(({ iid }) => iid === a).entity;
    for (const revive of [() => ann.must("restart"), () => ann.build(change(a, to(3, 1, 0)))]) {
      ann.must("fire", { iid: a, input: "Kill" });
      expect(shown()).toBe(0);
      revive();
      expect(shown()).toBe(entity(a));
    }
  });
});

test("a layer holds one entry for each thing, however often it is edited", () => {
  const { owner, world } = forgeIn(YARD);
  const { a } = owner.build(thing("a", POST));
  for (let n = 0; n < 40; n++) {
    owner.build(change(a, to(n, 0, 0)), change(townId("post"), { kv: { count: n % 9 } }));
    owner.build(removal(owner.build(thing("b", "relay")).b));
  }
  owner.build(removal(townId("crate")), thing("say", "speaker"));
  expect(world.state.layers.edits.added).toHaveLength(4);
  expect(owner.layer()).toMatchObject({
    uses: ["kit"],
    touches: [townId("crate"), townId("post")],
    credits: ["Olive"],
  });
});

test("the feed gives everything once, in pages, and then only what changes", () => {
  const { owner, bob } = forgeIn(YARD);
  for (let group = 0; group < 3; group++) {
    owner.build(...Array.from({ length: 300 }, (_, n) => thing(`t${n}`, "relay")));
  }
  const pages = [bob.ask("feed")];
  while (pages.at(-1).hasMore) pages.push(bob.ask("feed", { cursor: pages.at(-1).cursor }));
  const things = pages.flatMap((page) => page.things);
  expect([pages.length > 1, things.length, new Set(things.map(({ iid }) => iid)).size]).toEqual([
    true,
    903,
    903,
  ]);
  owner.build(removal(things[10].iid), change(things[11].iid, { name: "x" }));
  const next = bob.ask("feed", { cursor: pages.at(-1).cursor });
  expect(next).toMatchObject({ isFresh: false, gone: [things[10].iid], things: [{ name: "x" }] });
  expect(forgeIn(YARD).bob.ask("feed", { cursor: next.cursor }).isFresh).toBe(true);
});

test.each([
  ["removing what it is wired to", (_, target) => removal(target), []],
  ["renaming them", (_, target, at) => change(target, { name: `new${at}` }), Array(40).fill("new")],
  ["changing it again and again", (hub, _, at) => change(hub, to(at, 0, 0)), Array(40).fill("old")],
])("a thing with many wires is not written anew for each step of %s", (what, step, stems) => {
  const { ann, forge } = forgeIn(YARD);
  const names = Array.from({ length: 40 }, (_, at) => `old${at}`);
  const by = what.startsWith("removing") ? "#" : "";
  const { hub, ...targets } = ann.build(
    thing("hub", "relay", { conns: names.map((name) => wire(`OnTrigger > ${by}${name}.Trigger`)) }),
    ...names.map((name) => thing(name, "relay", { name })),
  );
  const writes = vi.spyOn(forge.context.book, "set");
  ann.build(...Object.values(targets).map((target, at) => step(hub, target, at)));
  expect(writes.mock.calls.filter(([key]) => key === hub).length).toBeLessThan(10);
  const { conns = [], at } = ann.entry(hub);
  expect(conns.map(({ target }) => target)).toEqual(stems.map((stem, index) => stem + index));
  expect(at.world[0]).toBe(what.startsWith("changing") ? 39 : 0);
});

test("a local id that the group does not make is named as such", () => {
  const entries = [thing("relay", "relay", { conns: [wire("OnTrigger > #bell.Trigger")] })];
  expect(forgeIn(YARD).ann.ask("check", { entries }).reason).toMatch(
    /^Nothing in this group is "#bell"/,
  );
});
