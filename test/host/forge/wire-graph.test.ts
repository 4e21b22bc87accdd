import fc from "fast-check";
import { expect, test } from "vitest";
import { nodesInCycles } from "../../../host/forge/tangles.ts";
import { conns, iid, wiredThings } from "../../fixtures/wired-things.ts";

const slugs = (things) => things.map((thing) => thing.iid.split("#")[1]);
const flaws = (sketches) => wiredThings(sketches).graph.wires.map(({ flaw }) => flaw);
const relayTo = (target: string, more = {}) => [
  "relay",
  conns(["OnTrigger", target, "Trigger", more]),
];

test("a wildcard reaches, in name order, what is in its scope and has the input", () => {
  const { graph } = wiredThings({
    bench: ["bench", conns(["OnUse", "lamp*", "Enable"])],
    second: ["timer", { name: "lamp2" }],
    first: ["relay", { name: "lamp1" }],
    deaf: ["crate", { name: "lamp3" }],
    theirs: ["relay", { name: "lamp4", scope: "them" }],
    other: ["relay", { name: "lam" }],
  });
  expect(slugs(graph.wires[0].targets)).toEqual(["first", "second"]);
  expect(["second", "deaf"].map((slug) => graph.into(iid(slug)).length)).toEqual([1, 0]);
});

test.each([
  ["a name that nothing has", "nobody", "Kill", "dangling"],
  ["an id that has gone", iid("lost"), "Kill", "dangling"],
  ["another's thing", iid("theirs"), "Kill", "dangling"],
  ["a thing without the input", "!self", "Enable", "dangling"],
  ["an input that no class makes public", "!activator", "Kill", "dangling"],
  ["a public input", "!activator", "Glow", undefined],
])("a wire to %s", (_, target, input, flaw) => {
  const sketches = {
    a: ["bench", conns(["OnUse", target, input])],
    theirs: ["crate", { scope: "them" }],
  };
  expect(flaws(sketches)).toEqual([flaw]);
});

test("!caller stands for whatever is wired to the source", () => {
  const { graph } = wiredThings({
    relay: ["relay", conns(["OnTrigger", "!caller", "Disable"])],
    timer: ["timer", conns(["OnTimer", iid("relay"), "Trigger"])],
    bench: ["bench", conns(["OnUse", iid("relay"), "Trigger"])],
  });
  expect(slugs(graph.wires[0].targets)).toEqual(["timer"]);
});

test("every wire of a loop is marked, but not those that lead into it or out", () => {
  const sketches = {
    into: relayTo(iid("a")),
    a: relayTo(iid("b")),
    b: ["relay", conns(["OnTrigger", iid("a"), "Trigger"], ["OnTrigger", iid("a"), "Disable"])],
    alone: relayTo("!self"),
  };
  expect(flaws(sketches)).toEqual([undefined, "loop", "loop", undefined, "loop"]);
});

test.each([{ delay: 0.1 }, { times: 5 }])("a loop with %j is no flaw", (more) => {
  expect(flaws({ a: relayTo(iid("b")), b: relayTo(iid("a"), more) })).toEqual([
    undefined,
    undefined,
  ]);
});

test("a node is in a cycle exactly when it can reach itself", () => {
  const node = fc.nat(7);
  const graphs = fc.array(
    fc.tuple(node, node).filter(([a, b]) => a !== b),
    { maxLength: 14 },
  );
  const holds = fc.property(graphs, (edges) => {
    const nodes = [0, 1, 2, 3, 4, 5, 6, 7];
    const next = (from) => edges.filter(([a]) => a === from).map(([, b]) => b);
    const reachesItself = (start) => {
      const reached = new Set(next(start));
      for (const one of reached) for (const further of next(one)) reached.add(further);
      return reached.has(start);
    };
    expect([...nodesInCycles(nodes, next)].sort()).toEqual(nodes.filter(reachesItself));
  });
  fc.assert(holds, { seed: 1, numRuns: 300 });
});

test("a ring deeper than the stack is found", () => {
  expect(nodesInCycles([0], (node) => [(node + 1) % 30_000]).size).toBe(30_000);
});
