// What the referee adds to a server's tick, for 32 owners who drive in the town and report at 30 Hz.
//
// It is the referee's own tick and the kernel's applying of its inputs. In one round every report agrees
// with the server's copy. In the other every report is 6 mm off, so it is checked in full and moves its car.
import assert from "node:assert/strict";
import { openWorld } from "../../host/disk/open-world.ts";
import { Referee } from "../../host/net/authority/referee.ts";
import { reportOf } from "../../host/net/authority/report.ts";
import { World } from "../../host/runtime/world.ts";
import { loadPhysics } from "../../kernel/physics/engine/load.ts";
import { median, millisecondsOf, type Report } from "./measure.ts";
import { seatDrivers } from "./vehicles.bench.ts";

const OWNERS = 32;
const OFFSET_M = 0.006;
const PAIRS_OF_TICKS = 150;
/** In each block of reports. With more, the leeway would run out. */
const OFF_REPORTS = 3;
const BLOCK = 10;

export default async function benchmark(): Promise<Report> {
  await loadPhysics();
  const { modSet } = await openWorld("town", { cwd: process.cwd() });
  let moves = 0;
  const onInput = ({ kind }) => {
    if (kind === "move-body") moves++;
  };
  const world = World.start(modSet, { clock: false, onInput });
  const { state, shared } = world;
  const { drivers } = seatDrivers(world);
  const refs = [];
  const referee = new Referee(world, (slot, ruling) => {
    assert.equal(ruling.kind, "grant");
    refs[slot] = ruling.handover;
  });
  for (const [slot, driver] of drivers.slice(0, OWNERS).entries()) {
    driver.drive({ throttle: 0.3 });
    referee.claim(slot, { entity: driver.entity, epoch: 0 });
  }

  let beginMs = 0;
  const beginTick = shared.kernel.beginTick.bind(shared.kernel);
  shared.kernel.beginTick = (inputs) => {
    beginMs += millisecondsOf(() => beginTick(inputs));
  };
  const samples = { agreeing: [], differing: [] };
  let reports = [];
  for (let pair = 0; pair < 2 * PAIRS_OF_TICKS; pair++) {
    const isOff = pair % BLOCK < OFF_REPORTS;
    // A report is judged in the tick after its step, so it can be filled in from the server's copy.
    for (const [slot, report] of reports.entries()) {
      Object.assign(report, reportOf(state, refs[slot], { first: 2 * pair, count: 2 }));
      if (isOff) report.motion.lanes[0] += pair % 2 === 0 ? OFFSET_M : -OFFSET_M;
    }
    reports = Array.from({ length: OWNERS }, () => ({}));
    [beginMs, moves] = [0, 0];
    let refereeMs = millisecondsOf(() => {
      for (const [slot, report] of reports.entries())
        referee.steps(slot, { first: 2 * pair, count: 2, inputs: [], report });
    });
    let stepMs = 0;
    for (let tick = 0; tick < 2; tick++) {
      refereeMs += millisecondsOf(() => referee.tick());
      stepMs += millisecondsOf(() => world.step());
    }
    if (pair < PAIRS_OF_TICKS) continue;
    assert.equal(moves, isOff ? OWNERS : 0);
    samples[isOff ? "differing" : "agreeing"].push({ refereeMs, beginMs, stepMs });
  }

  const rows = Object.entries(samples).map(([reports, pairs]) => {
    const perTick = (key: string) => Number((median(pairs.map((one) => one[key])) / 2).toFixed(3));
    return {
      reports,
      "referee, ms a tick": perTick("refereeMs"),
      "start of the tick, with its inputs": perTick("beginMs"),
      "whole world step": perTick("stepMs"),
    };
  });
  return { title: `The referee, with ${OWNERS} owners driving in the town`, rows };
}
