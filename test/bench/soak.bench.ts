// Ten simulated minutes of hosting/traffic.ts, with the live memory after each. The guests are in this
// process, so it is theirs as well as the server's. Two of them predict, since 32 would take an hour,
// and each minute those two draw a frame, after a minute in which nothing was taken.
import assert from "node:assert/strict";
import { GUESTS, percentile, Traffic } from "./hosting/traffic.ts";
import { heldMB, type Report } from "./measure.ts";

const MINUTES = 10;
const TICKS_PER_MINUTE = 3600;
const PREDICTING = 2;
/** By its end, every guest has been all the way round. */
const WARM_MINUTES = 3;

export default async function benchmark(): Promise<Report> {
  const traffic = await Traffic.start(PREDICTING);
  const rows = [];
  let startsM = traffic.check();
  for (let minute = 1; minute <= MINUTES; minute++) {
    const ticksMs = Array.from({ length: TICKS_PER_MINUTE }, () => traffic.tick().whole);
    for (const { guest } of traffic.drivers.slice(0, PREDICTING)) guest.take();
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
