// A whole tick of the busy town (`scenes/busy-town.ts`), over bare Rapier on the same bodies.
//
// Two copies of the town run the same script. One is timed, and nothing listens to it. From the other,
// each step, ray and impulse is noted, and replayed on copies of its two physics worlds. They take turns,
// a simulated second at a time, and the ratio is the median turn's, so it counts the systems that run
// only now and then. After each turn the timed town must still be busy, its bodies must be bit for bit
// where the replay's are, and every ray must have hit the same. Memory is read before the second copy
// is made, in a process that also holds the TypeScript loader and the mods' packages.
import assert from "node:assert/strict";
import { BareReplay } from "./bare-rapier.ts";
import { heldMB, median, millisecondsOf, percentile, type Report } from "./measure.ts";
import { BusyTown, busyTownMods } from "./scenes/busy-town.ts";

const TICKS_PER_TURN = 60;
const WARM_TURNS = 5;
const TURNS = 25;

const scenesOf = ({ world }: BusyTown) => world.realms.map(({ state }) => state.physics.scene);

export default async function benchmark(): Promise<Report> {
  const modSet = await busyTownMods();
  const timed = new BusyTown(modSet);
  timed.settle();
  const liveMB = heldMB();
  const residentMB = process.memoryUsage.rss() / 1e6;
  const heard = new BusyTown(modSet);
  heard.settle();
  const replays = scenesOf(heard).map((scene) => new BareReplay(scene));

  const turns = Array.from({ length: WARM_TURNS + TURNS }, () => {
    heard.run(TICKS_PER_TURN);
    const bareMs = millisecondsOf(() => {
      for (const replay of replays) replay.replay();
    });
    const ticksMs = timed.time(TICKS_PER_TURN);
    timed.check();
    for (const [index, { engine }] of scenesOf(timed).entries()) replays[index].check(engine);
    return { ticksMs, bareMs, ratio: ticksMs.reduce((a, b) => a + b) / bareMs };
  }).slice(WARM_TURNS);
  assert.equal(timed.world.hash(), heard.world.hash());

  const ticksMs = turns.flatMap((turn) => turn.ticksMs);
  const rays = replays.reduce((sum, { raysCast }) => sum + raysCast, 0);
  const figures = {
    "median tick, ms (aim: 8.3)": median(ticksMs),
    "99th percentile, ms (aim: 8.3)": percentile(ticksMs, 0.99),
    "worst tick, ms": Math.max(...ticksMs),
    "bare Rapier, ms a tick": median(turns.map(({ bareMs }) => bareMs)) / TICKS_PER_TURN,
    "awake bodies": timed.world.state.physics.movers.awake.length,
    "rays a tick": rays / ((WARM_TURNS + TURNS) * TICKS_PER_TURN),
    "live memory, MB (aim: 400)": liveMB,
    "resident memory, MB (aim: 400)": residentMB,
  };
  return {
    title: "The busy town: 50 cars, 100 props, 20 fires, a train, rain and two missions",
    rows: Object.entries(figures).map(([what, value]) => ({
      what,
      value: Number(value.toFixed(2)),
    })),
    ratios: { townOverRapier: median(turns.map(({ ratio }) => ratio)) },
  };
}
