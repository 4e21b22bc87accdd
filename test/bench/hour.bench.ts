// The busy town (`scenes/busy-town.ts`) for a simulated hour, with its memory after each minute.
//
// Missions end and begin again, which closes and opens an instance, and burnt sheds are replaced. So
// the scene is counted every second, and each figure must be near its full size in every minute. Live
// memory is the heap and WebAssembly's memories, after a collection. It is read when both missions are on.
import assert from "node:assert/strict";
import { heldMB, median, percentile, type Report } from "./measure.ts";
import { BUSY, BusyTown, busyTownMods } from "./scenes/busy-town.ts";

const MINUTES = 60;
const MINUTES_PER_ROW = 5;
/** Of its full size, for each count, in a minute's mean. A mission takes ten seconds to begin again. */
const LEAST_SHARE = 0.75;

const mean = (values: number[]) => values.reduce((a, b) => a + b) / values.length;
const rounded = (value: number) => Number(value.toFixed(1));

function runMinute(town: BusyTown) {
  const seconds = Array.from({ length: 60 }, () => ({ ticksMs: town.time(60), ...town.census() }));
  const { cars, drivers, props, fires } = BUSY;
  const counts = Object.entries({ cars, drivers, props, fires, missions: 2 }).map(
    ([what, full]) => {
      const count = mean(seconds.map((second) => second[what]));
      assert(
        count >= LEAST_SHARE * full,
        `At tick ${town.world.tick}, ${what} were down to ${count}.`,
      );
      return [what, rounded(count)];
    },
  );
  assert(seconds.every(({ isRaining }) => isRaining));
  const ticksMs = seconds.flatMap((second) => second.ticksMs);
  town.awaitMissions();
  return {
    "live MB": rounded(heldMB()),
    "resident MB": rounded(process.memoryUsage.rss() / 1e6),
    "median ms": rounded(median(ticksMs)),
    "99th percentile ms": rounded(percentile(ticksMs, 0.99)),
    ...Object.fromEntries(counts),
    "train moving, s": seconds.filter(({ isTrainMoving }) => isTrainMoving).length,
  };
}

export default async function benchmark(): Promise<Report> {
  const town = new BusyTown(await busyTownMods());
  town.settle();
  const minutes = Array.from({ length: MINUTES }, (_, index) => {
    const row = { minute: index + 1, ...runMinute(town) };
    // It takes about half an hour.
    console.error(JSON.stringify(row));
    return row;
  });
  const [early, late] = [minutes.slice(10, 20), minutes.slice(-10)];
  assert(
    late.some((row) => row["train moving, s"] > 0),
    "The train has stopped running.",
  );
  const liveMB = (rows) => median(rows.map((row) => row["live MB"]));
  return {
    title: "The busy town for a simulated hour",
    rows: minutes.filter(({ minute }) => minute === 1 || minute % MINUTES_PER_ROW === 0),
    ratios: {
      "hour: live memory in the last ten minutes / the second ten (target: 1)":
        liveMB(late) / liveMB(early),
    },
  };
}
