import fc from "fast-check";
import { Vector3 } from "three";
import { expect, test } from "vitest";
import { cableLabel, MAX_FANNED_CABLES } from "../../../../host/client/forge/wiring/cable-plan.ts";
import { Cables } from "../../../../host/client/forge/wiring/cables.ts";
import { WireGraph } from "../../../../host/forge/wire-graph.ts";
import { conns, iid, wiredThings } from "../../../fixtures/wired-things.ts";

const { graph, subjects } = wiredThings({
  bench: [
    "bench",
    conns(
      ["OnUse", "lamp*", "Enable"],
      ["OnUse", iid("one"), "Trigger"],
      ["OnUse", "nobody", "Kill"],
      ["OnUse", "!activator", "Glow"],
    ),
  ],
  one: [
    "relay",
    {
      name: "lamp1",
      ...conns(["OnTrigger", "!self", "Trigger"], ["OnUser1", iid("bench"), "Kill"]),
    },
  ],
  two: ["relay", { name: "lamp2" }],
});

function layOut({ things, classes }, middleOf = (_) => new Vector3()) {
  const selection = new Set();
  const cables = new Cables({
    middleOf,
    kindOf: ({ flaw }) => (flaw ? "flawed" : "own"),
    isSelected: (id) => selection.has(id),
  });
  const graph = new WireGraph(new Map(), classes);
  const update = (changed, gone = []) => {
    cables.lay(graph, graph.update(changed, gone));
    cables.follow(0);
  };
  update([...things.values()]);
  return { cables, graph, update, selection };
}

function laid() {
  const places = { [iid("bench")]: [0, 0, 0], [iid("one")]: [4, 0, 0], [iid("two")]: [0, 0, 4] };
  return { ...layOut(subjects, (id) => new Vector3(...places[id])), places };
}

test("a label names the ports, and what is odd about the target", () => {
  expect(graph.wires.map(cableLabel)).toEqual([
    "OnUse → lamp* · Enable ×2",
    "OnUse → Trigger",
    "OnUse → nobody · Kill ?",
    "OnUse → !activator · Glow",
    "OnTrigger → Trigger ↻ loop",
    "OnUser1 → Kill",
  ]);
});

test("cables arch above their ends, and no two lie together", () => {
  const middles = laid().cables.all.map(({ curve }) => curve.getPoint(0.5));
  expect(middles).toHaveLength(7);
  for (const [index, middle] of middles.entries()) {
    expect(middle.y).toBeGreaterThan(0.5);
    for (const other of middles.slice(0, index))
      expect(middle.distanceTo(other)).toBeGreaterThan(0.2);
  }
});

test("a cable follows a thing that moves", () => {
  const { cables, places } = laid();
  places[iid("two")] = [1, 2, 3];
  cables.follow(0.02);
  const { v0, v3 } = cables.all[1].curve;
  expect([...v0, ...v3]).toEqual([0, 0, 0, 1, 2, 3]);
});

test("only the cable that carried an input pulses, and not for long", () => {
  const { cables } = laid();
  const pulsing = () => cables.all.filter((one) => cables.isPulsing(one)).map(({ row }) => row);
  expect(pulsing()).toEqual([]);
  cables.pulse({ source: iid("bench"), output: "OnUse", input: "Enable", target: iid("two") });
  cables.pulse({ source: iid("bench"), output: "OnUse", input: "Glow", target: "#7" });
  cables.follow(0.3);
  expect(pulsing()).toEqual([1, 4]);
  cables.follow(0.5);
  expect(pulsing()).toEqual([]);
});

test("a selected thing's cables are picked out, at either end", () => {
  const { cables, selection } = laid();
  selection.add(iid("two"));
  cables.reselect();
  expect(cables.all.filter(({ isSelected }) => isSelected).map(({ row }) => row)).toEqual([1]);
});

test("wildcards share a limit of cables, and every wire keeps one", () => {
  const relay = (index) => [
    `r${index}`,
    ["relay", { name: `r${index}`, ...conns(["OnTrigger", "*", "Enable"]) }],
  ];
  const { things, classes } = wiredThings(
    Object.fromEntries(Array.from({ length: 200 }, (_, index) => relay(index))),
  ).subjects;
  const all = [...things.values()];
  const { cables, update } = layOut({ things: new Map(), classes });
  update(all.map((thing, index) => (index < 30 ? thing : { ...thing, conns: [] })));
  expect(cables.all).toHaveLength(30 * 200);
  update(all.slice(30));
  expect(cables.all.length).toBeLessThanOrEqual(MAX_FANNED_CABLES);
  expect(cables.all.filter(({ isFirst }) => isFirst)).toHaveLength(200);
});

test("an edit leaves the cables of other things where they lie", () => {
  const { cables, update } = laid();
  const bench = cables.all.filter(({ from }) => from.iid === iid("bench"));
  update([{ ...subjects.things.get(iid("one")), conns: [] }]);
  expect(cables.all.map((cable) => bench.includes(cable))).toEqual(Array(5).fill(true));
});

test("after any edits, the wires and their cables are as if laid afresh", () => {
  const slugs = ["a", "b", "c", "d"];
  const { things: kinds, classes } = wiredThings({ r: ["relay"], c: ["crate"] }).subjects;
  const [relay, crate] = [...kinds.values()].map((thing) => thing.class);
  const conn = fc.record({
    output: fc.constant("OnTrigger"),
    target: fc.constantFrom(...slugs.map(iid), "x1", "x*", "*", "!self", "!caller", "!player"),
    input: fc.constantFrom("Trigger", "Trigger", "Enable"),
    delay: fc.constantFrom(0, 0, 0, 1),
  });
  const change = fc.record(
    {
      class: fc.constantFrom(relay, relay, relay, crate),
      scope: fc.constantFrom("me", "me", "me", "you"),
      name: fc.constantFrom(undefined, "x1", "x2", "y"),
      conns: fc.array(conn, { maxLength: 3 }),
    },
    { requiredKeys: [] },
  );
  // A change may be to nothing that matters, as a move is. Null removes the thing.
  const edit = fc.dictionary(
    fc.constantFrom(...slugs.map(iid)),
    fc.oneof(change, change, fc.constant({}), fc.constant(null)),
    { maxKeys: 2 },
  );
  const middleOf = (id) => new Vector3(id.charCodeAt(id.length - 1), 0, 0);
  const picture = ({ graph, cables }, things) => {
    const { array, stride } = cables.drawn.mesh.geometry.getAttribute("v0").data;
    const rowOf = ({ row }) => array.slice(row * stride, (row + 1) * stride).join();
    const isLatest = (thing) => things.get(thing.iid) === thing;
    return {
      wires: graph.wires.map(({ source, targets, flaw }) => [
        [source, ...targets].every(isLatest),
        targets.map((one) => one.iid).sort(),
        flaw,
      ]),
      into: slugs.map((slug) => graph.into(iid(slug)).map((one) => [one.source.iid, one.index])),
      rows: cables.all.map(rowOf).sort(),
      drawn: cables.drawn.mesh.geometry.instanceCount,
    };
  };
  const holds = fc.property(fc.array(edit, { minLength: 12, maxLength: 12 }), (edits) => {
    const things = new Map();
    const edited = layOut({ things, classes }, middleOf);
    for (const one of edits) {
      const gone = Object.keys(one).filter((id) => one[id] === null);
      const changed = Object.keys(one)
        .filter((id) => one[id] !== null)
        .map((id) => ({ iid: id, class: relay, scope: "me", ...things.get(id), ...one[id] }));
      for (const id of gone) things.delete(id);
      for (const thing of changed) things.set(thing.iid, thing);
      edited.update(changed, gone);
      const fresh = layOut({ things, classes }, middleOf);
      expect(picture(edited, things)).toEqual(picture(fresh, things));
    }
  });
  fc.assert(holds, { seed: 1, numRuns: 50 });
});
