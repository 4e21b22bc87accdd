// What a guest's browser spends on a tick, while they drive in the town with a round trip of 300 ms.
//
// A correction's step runs the steps of a whole round trip again.
import assert from "node:assert/strict";
import { openWorld } from "../../host/disk/open-world.ts";
import { loadPhysics } from "../../kernel/physics/engine/load.ts";
import { sit } from "../../kernel/players/seats.ts";
import { Party } from "../host/net/party.ts";
import { median, millisecondsOf, type Report } from "./measure.ts";

const TICKS = 2400;
const WARM_TICKS = 600;
const SHOVE_EVERY_TICKS = 120;
const SHOVE_MS = 4;

export default async function benchmark(): Promise<Report> {
  await loadPhysics();
  const party = new Party(await openWorld("town", { cwd: process.cwd() }));
  const { state, editor } = party.world;
  const components = { transform: { position: [0, 0, 0] } };
  const car = editor.place("ncl:vehicle/hatch", { instanceId: "bench#0", components });
  const friend = party.invite("Ada", { at: [2, 0, 0] });
  party.gather();
  sit(state, friend.player, car, 0);
  party.until(() => friend.body === car);

  const samples = { "A step": [], "A correction's step": [], "A frame": [] };
  const { guest } = friend;
  for (let tick = 0; tick < TICKS; tick++) {
    const swing = Math.floor(tick / SHOVE_EVERY_TICKS) % 2 === 0 ? 1 : -1;
    friend.move(0, 0.4 * swing);
    if (tick % SHOVE_EVERY_TICKS === 0) {
      state.physics.shove(car, [swing * SHOVE_MS * state.physics.part(car).massKg, 0, 0]);
    }
    party.room.tick();
    party.network.advance();
    const { step } = guest.predictor.state.physics.movers;
    const stepMs = millisecondsOf(() => guest.step());
    const isRunAgain = guest.predictor.state.physics.movers.step > step + 1;
    const frameMs = millisecondsOf(() => guest.take());
    if (tick < WARM_TICKS) continue;
    samples[isRunAgain ? "A correction's step" : "A step"].push(stepMs);
    samples["A frame"].push(frameMs);
  }
  assert.equal(friend.body, car);
  party.end();

  const rows = Object.entries(samples).map(([work, times]) => ({
    work,
    samples: times.length,
    "median ms": Number(median(times).toFixed(3)),
  }));
  return { title: "A guest who drives in the town", rows };
}
