// What a server spends on 32 guests who drive, predict and own their cars. See hosting/traffic.ts.
// Packets leave in every second tick, so replication is compared with simulation by their means.
import assert from "node:assert/strict";
import { GUESTS, percentile, Traffic } from "./hosting/traffic.ts";
import type { Report } from "./measure.ts";

const WARM_TICKS = 600;
const SECONDS = 20;
const TICK_MS = 1000 / 60;

const rounded = (value: number) => Number(value.toFixed(2));
const meanOf = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

export default async function benchmark(): Promise<Report> {
  const traffic = await Traffic.start(GUESTS);
  const { drivers, room } = traffic;
  for (let tick = 0; tick < WARM_TICKS; tick++) traffic.tick();
  const startsM = traffic.check();
  const startBytes = drivers.map(({ receivedBytes }) => receivedBytes);
  const ticks = Array.from({ length: 60 * SECONDS }, () => traffic.tick());

  const speedsMs = traffic.check().map((alongM, index) => (alongM - startsM[index]) / SECONDS);
  assert(Math.min(...speedsMs) > 4, `Some are stuck: ${speedsMs}`);
  const owned = drivers.filter(({ car }) => room.world.state.ownership.ownerOf(car));
  assert.equal(owned.length, GUESTS);

  const timesOf = (name: string) => ticks.map((tick) => tick[name]);
  const rowOf = (what: string, values: number[]) => ({
    what,
    mean: rounded(meanOf(values)),
    median: rounded(percentile(values, 0.5)),
    "99th percentile": rounded(percentile(values, 0.99)),
    most: rounded(Math.max(...values)),
  });
  const kBs = drivers.map(
    ({ receivedBytes }, index) => (receivedBytes - startBytes[index]) / SECONDS / 1000,
  );
  const rows = [
    rowOf("whole tick, ms", timesOf("whole")),
    rowOf("simulation, ms", timesOf("simulation")),
    rowOf("replication, ms", timesOf("replication")),
    rowOf("guests' messages, ms", timesOf("hearing")),
    rowOf("sent to a guest, kB/s", kBs),
    rowOf("a car's speed, m/s", speedsMs),
  ];
  const ratios = {
    "hosting: 99th-percentile tick / a 60th of a second (target: 1)": rounded(
      percentile(timesOf("whole"), 0.99) / TICK_MS,
    ),
    "hosting: most bytes to a guest / 30 kB/s (target: 1)": rounded(Math.max(...kBs) / 30),
    "hosting: replication / simulation (target: 0.5)": rounded(
      meanOf(timesOf("replication")) / meanOf(timesOf("simulation")),
    ),
  };
  return { title: `${GUESTS} guests driving in the town`, rows, ratios };
}
