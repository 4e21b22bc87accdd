import fc from "fast-check";
import { expect, test } from "vitest";
import { Mirror } from "../../../../host/net/mirror/mirror.ts";
import { hosted, plain, UPRIGHT, WHITE } from "./small-world.ts";

test.each([
  ["is lost", (inFlight) => inFlight.pop()],
  ["is cut short", (inFlight) => inFlight.push(inFlight.pop().subarray(0, -3))],
  [
    "has a wrong bit that only the hash shows",
    ([packet]) => packet.set([packet.at(-20) ^ 1], packet.length - 20),
  ],
])("when a packet %s, the guest is sent everything afresh", (_, spoil) => {
  const { relay, viewer, status, place, moveTo } = hosted();
  const marker = place("quiet:class/marker", [0, 0, 0]);
  relay.run(120);
  moveTo(marker, [3, 3, 3]);
  relay.run(2);
  viewer.isReading = false;
  relay.run(2);
  spoil(viewer.inFlight);
  viewer.isReading = true;
  relay.run(30);
  expect(status().resyncs).toBe(1);
  expect(viewer.screen.poseOf(marker)).toEqual([3, 3, 3, ...UPRIGHT]);
  relay.run(150);
  expect(status().resyncs).toBe(1);
});

test("a guest who asks for a resync in every tick waits twice as long for each", () => {
  const { relay, status } = hosted();
  relay.run(400, () => {
    relay.replicator.hear(0, { kind: "resync" });
    relay.replicator.hear(0, { kind: "ack", sequence: 0xffff_ffff, hash: 0 });
  });
  // At once, and after 120 and 240 ticks more.
  expect(status().resyncs).toBe(3);
});

test("a guest who stops reading is sent two seconds' worth, and then catches up in one packet", () => {
  const { world, relay, viewer, status, place, moveTo } = hosted();
  const marker = place("quiet:class/marker", [0, 0, 0]);
  viewer.isReading = false;
  relay.run(400, () => moveTo(marker, [world.tick / 16, 0, 0]));
  expect(viewer.inFlight.length).toBeLessThanOrEqual(60);
  expect(status().silentTicks).toBeGreaterThanOrEqual(398);
  viewer.isReading = true;
  relay.run(4);
  expect(viewer.mirror.things.get(marker).rows[0].position).toEqual([410 / 16, 0, 0]);
  expect(status()).toMatchObject({
    resyncs: 0,
    silentTicks: expect.toSatisfy((ticks) => ticks < 6),
  });
});

test("no damage to a packet makes a mirror throw, or give the page a number that is not finite", () => {
  const { relay, viewer, show, place } = hosted();
  const entity = place("quiet:class/crate", [2, 2, 2]);
  show("quiet", {
    held: [{ kind: "part-pose", entity, part: "a", pose: { position: WHITE, rotation: UPRIGHT } }],
    widgets: [{ player: 0, widget: { kind: "bar", label: "a", fraction: 1 } }],
  });
  const packets = relay.watch(0).packets;
  relay.run(6);
  expect(viewer.packets.length).toBeGreaterThan(0);
  const edit = fc.tuple(fc.nat(packets.length - 1), fc.nat(), fc.nat(255));
  const holds = (edits) => {
    const damaged = packets.map((packet) => packet.slice());
    for (const [index, at, byte] of edits) damaged[index][at % damaged[index].length] = byte;
    const mirror = new Mirror(plain.catalogue.ids);
    for (const packet of damaged) mirror.receive(packet);
    for (let step = 0; step < 8; step++) mirror.step();
    JSON.stringify([mirror.take(), mirror.self], (_, value) => {
      if (typeof value === "number" && !Number.isFinite(value)) throw new Error("Not finite");
      return value;
    });
  };
  fc.assert(fc.property(fc.array(edit, { minLength: 1, maxLength: 4 }), holds), {
    seed: 1,
    numRuns: 150,
  });
});
