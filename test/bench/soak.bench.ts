// Ten simulated minutes of 32 guests driving, with the live memory after each. The guests are in this
// process, so it is theirs as well as the server's. One of them predicts, since 32 would take an hour.
import assert from "node:assert/strict";
import { openWorld } from "../../host/disk/open-world.ts";
import { loadPhysics } from "../../kernel/physics/engine/load.ts";
import { GUESTS, TownServer } from "./hosting/town-server.ts";
import { Traffic } from "./hosting/traffic.ts";
import { heldMB, percentile, type Report } from "./measure.ts";

const MINUTES = 10;
const TICKS_PER_MINUTE = 3600;
const PREDICTING = 1;
/** By its end, every guest has been all the way round. */
const WARM_MINUTES = 3;

export default async function benchmark(): Promise<Report> {
  await loadPhysics();
  const server = new TownServer(await openWorld("town", { cwd: process.cwd() }));
  const traffic = new Traffic(server, PREDICTING);
  const rows = [];
  let startsM = traffic.drivers.map(({ alongM }) => alongM);
  for (let minute = 1; minute <= MINUTES; minute++) {
    const ticksMs = Array.from(
      { length: TICKS_PER_MINUTE },
      () => server.tick(traffic.step()).whole,
    );
    const endsM = traffic.check();
    const leastM = Math.min(...endsM.map((alongM, index) => alongM - startsM[index]));
    assert(leastM > 200, `In minute ${minute}, a car went only ${leastM} m.`);
    startsM = endsM;
    rows.push({
      minute,
      "live MB": Number(heldMB().toFixed(1)),
      "median tick, ms": Number(percentile(ticksMs, 0.5).toFixed(2)),
      "99th percentile, ms": Number(percentile(ticksMs, 0.99).toFixed(2)),
    });
  }
  const growth = rows.at(-1)["live MB"] / rows[WARM_MINUTES - 1]["live MB"];
  const ratios = {
    [`soak: memory at the end / after ${WARM_MINUTES} minutes (target: 1)`]: Number(
      growth.toFixed(3),
    ),
  };
  return { title: `${GUESTS} guests for ${MINUTES} minutes`, rows, ratios };
}
