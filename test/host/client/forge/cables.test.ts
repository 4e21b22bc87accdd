import { Vector3 } from "three";
import { expect, test } from "vitest";
import {
  cableLabel,
  MAX_FANNED_CABLES,
  planCables,
} from "../../../../host/client/forge/wiring/cable-plan.ts";
import { Cables } from "../../../../host/client/forge/wiring/cables.ts";
import { conns, iid, wiredThings } from "../../../fixtures/wired-things.ts";

const { graph } = wiredThings({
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

function laid() {
  const places = { [iid("bench")]: [0, 0, 0], [iid("one")]: [4, 0, 0], [iid("two")]: [0, 0, 4] };
  const cables = new Cables({
    middleOf: (id) => new Vector3(...places[id]),
    kindOf: () => "own",
    isSelected: () => false,
  });
  cables.lay(graph);
  cables.follow(0);
  return { cables, places };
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

test("wildcards share a limit of cables, and every wire keeps one", () => {
  const relay = (index) => [
    `r${index}`,
    ["relay", { name: `r${index}`, ...conns(["OnTrigger", "*", "Enable"]) }],
  ];
  const { wires } = wiredThings(
    Object.fromEntries(Array.from({ length: 200 }, (_, index) => relay(index))),
  ).graph;
  const planned = planCables(wires);
  expect(planned.length).toBeLessThanOrEqual(MAX_FANNED_CABLES);
  expect(planned.filter(({ isFirst }) => isFirst)).toHaveLength(200);
});
