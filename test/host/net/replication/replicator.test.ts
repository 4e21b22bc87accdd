import { expect, test } from "vitest";
import { World } from "../../../../host/runtime/world.ts";
import { playing } from "../../../fixtures/errands.ts";
import { Relay } from "./relay.ts";
import { errands, hosted } from "./small-world.ts";

test("a guest follows its player into an instance and back, and nobody else does", () => {
  const { world, state, relay, viewer } = hosted(errands);
  const other = relay.join(1, [2, 0, 0]);
  relay.run(10);
  const shown = ({ screen: { things, frame } }) => [
    [...things.values()].filter(({ classId }) => classId === "yard:class/cart").length,
    frame.panels[0].widgets[0].text,
    frame.players.map(({ slot }) => slot),
  ];
  const player = state.players.inSlot(0).entity;
  world.queueInput({ kind: "press-button", player, mod: "runner", id: "heist" });
  relay.run(16);
  expect([viewer, other].map(shown)).toEqual([
    [3, "Inside", [0]],
    [2, "Outside, paid 0", [1]],
  ]);
  const entity = playing(world).entity("safe", world.realmOf(0));
  world.queueInput({
    kind: "fire-input",
    entity,
    input: "Add",
    value: 4,
    instance: world.instanceOf(0),
  });
  relay.run(30);
  expect([viewer, other].map(shown)).toEqual(Array(2).fill([2, "Outside, paid 100", [0, 1]]));
  expect(relay.replicator.statusOf(0).resyncs).toBe(0);
});

test("replicating changes nothing in the world", () => {
  const [bare, watched] = [0, 1].map(() => World.start(errands, { clock: false }));
  const relay = new Relay(watched);
  relay.join(0, [0, 0, 0]);
  bare.queueInput({ kind: "join", slot: 0, name: "Guest 0", at: { position: [0, 0, 0] } });
  for (const world of [bare, watched]) playing(world).walk(1);
  relay.run(60);
  playing(bare).step(60);
  expect(watched.hash()).toBe(bare.hash());
});
