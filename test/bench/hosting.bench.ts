// What a server spends on 32 guests who drive, predict and own their cars. Their 32 kernels would share
// its caches and its garbage collector, so what they say is recorded, and a second server that hears
// it again is timed alone. Packets leave in every second tick, so replication is compared with
// simulation by their means.
import assert from "node:assert/strict";
import { openWorld } from "../../host/disk/open-world.ts";
import { loadPhysics } from "../../kernel/physics/engine/load.ts";
import { GUESTS, TownServer } from "./hosting/town-server.ts";
import { Traffic } from "./hosting/traffic.ts";
import { heldMB, percentile, type Report } from "./measure.ts";

const WARM_TICKS = 420;
const SECONDS = 20;
const TICK_MS = 1000 / 60;

const rounded = (value: number) => Number(value.toFixed(2));
const meanOf = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

function rehearse(loaded) {
  const server = new TownServer(loaded);
  const traffic = new Traffic(server, GUESTS);
  const { world, door } = server.room;
  const run = (ticks: number) =>
    Array.from({ length: ticks }, () => {
      const messages = traffic.step();
      server.tick(messages);
      return messages;
    });
  const warming = run(WARM_TICKS);
  const startsM = traffic.check();
  const driving = run(60 * SECONDS);
  const speedsMs = traffic.check().map((alongM, index) => (alongM - startsM[index]) / SECONDS);
  assert(Math.min(...speedsMs) > 4, `Some are stuck: ${speedsMs}`);
  assert(server.cars.every((car) => world.state.ownership.ownerOf(car)));
  for (const { guest } of traffic.drivers) guest.leave();
  return { warming, driving, speedsMs, door, hash: world.hash() };
}

export default async function benchmark(): Promise<Report> {
  await loadPhysics();
  const loaded = await openWorld("town", { cwd: process.cwd() });
  const { warming, driving, speedsMs, door, hash } = rehearse(loaded);
  // It collects the guests.
  heldMB();

  const server = new TownServer(loaded, door);
  for (let index = 0; index < GUESTS; index++) server.connect(index, () => {});
  for (const messages of warming) server.tick(messages);
  const startBytes = [...server.sentBytes];
  const ticks = driving.map((messages) => server.tick(messages));
  assert.equal(server.room.world.hash(), hash);

  const timesOf = (name: string) => ticks.map((tick) => tick[name]);
  const rowOf = (what: string, values: number[]) => ({
    what,
    mean: rounded(meanOf(values)),
    median: rounded(percentile(values, 0.5)),
    "99th percentile": rounded(percentile(values, 0.99)),
    most: rounded(Math.max(...values)),
  });
  const kBs = server.sentBytes.map((bytes, index) => (bytes - startBytes[index]) / SECONDS / 1000);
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
