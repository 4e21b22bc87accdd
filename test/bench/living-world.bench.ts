// What the living-world mods add to a tick of the town, with one player and 2,000 street lamps. Each
// scene runs beside the same town without them, a second at a time by turns, and the difference of
// the medians is their cost: the kernel's work for them, and any bodies that they wake, included.
import assert from "node:assert/strict";
import { RunningScenario } from "../../sdk/testing/running-scenario.ts";
import { LIVING_MODS, townMods } from "../fixtures/living-world.ts";
import { median, millisecondsOf, type Report } from "./measure.ts";

const LAMPS = 2000;
const FIRES = 20;
const OUTLYING = 10_000;
const FLOTSAM = 100;
const TICKS_PER_ROUND = 60;
const [WARM_UP, ROUNDS] = [15, 15];
const FRAME_MS = 1000 / 60;

const held = (start: string) => ({ weather: { start, changes: false } });

async function townWith(options: Parameters<typeof townMods>[0]) {
  const town = new RunningScenario(await townMods(options), "core", {});
  for (let lamp = town.entities("photocell").length; lamp < LAMPS; lamp++) {
    // Under the town, where they are on its mains and in nothing's way.
    town.place("ncl:prop/street-lamp", {
      position: [4 * (lamp % 50), -50, -4 * Math.floor(lamp / 50)],
    });
  }
  town.join();
  return town;
}

/** Sheds, each on the corner of four tiles, which is the dearest place. They burn for two minutes first. */
function addFires(town: RunningScenario, count: number) {
  for (let fire = 1; fire <= count; fire++) {
    town.fire(town.place("ncl:prop/shed", { position: [64 * fire, 0, -1024] }), "Ignite");
  }
  town.step(2 * 3600);
  assert.equal(town.events("OnIgnite").length, count);
  return town;
}

/** Things that could burn, over 400 km². */
function addOutskirts(town: RunningScenario) {
  for (let fence = 0; fence < OUTLYING; fence++) {
    const position = [200 * (fence % 100) - 10_000, 0, 3000 + 200 * Math.floor(fence / 100)];
    town.place("ncl:prop/fence", { position });
  }
  return town;
}

/** The main switch is thrown every three seconds. The first cut comes as the grid is read again. */
function addPowerCuts(town: RunningScenario) {
  const main = town.instance("gen#SUBSTATION.feeder-pillar.1") as number;
  town.fire(main, "AddOutput", "OnUser1 !self:Toggle");
  town.fire(main, "AddOutput", "OnUser1 !self:FireUser1::3");
  town.fire(main, "FireUser1");
  town.place("ncl:prop/shop-sign", { position: [0, -60, 0] });
  town.step(8);
  assert.ok(town.entities("photocell").every((lamp) => !town.get(lamp, "powered").on));
  return town;
}

/** Crates afloat beside a second player on the quay, and the hydrants running that may. */
function addFlotsam(town: RunningScenario) {
  town.join("Docker", { position: [-40, 0.2, 412] });
  for (let crate = 0; crate < FLOTSAM; crate++) {
    const position = [-90 + 3 * (crate % 20), 0, 430 + 3 * Math.floor(crate / 20)];
    town.place("ncl:prop/crate", { position });
  }
  for (const hydrant of town.entities("hydrant").slice(0, 8)) town.fire(hydrant, "Open");
  return town;
}

function tickMs(town: RunningScenario): number {
  return millisecondsOf(() => town.step(TICKS_PER_ROUND)) / TICKS_PER_ROUND;
}

export default async function livingWorld(): Promise<Report> {
  const bare = await townWith({ without: LIVING_MODS });
  const scenes = {
    quiet: await townWith({}),
    "1 fire": addFires(await townWith({}), 1),
    [`${FIRES} fires`]: addFires(await townWith({}), FIRES),
    [`${FIRES} fires, wide map`]: addFires(addOutskirts(await townWith({})), FIRES),
    [`${FIRES} fires, snow`]: addFires(await townWith({ settings: held("snow") }), FIRES),
    [`${FLOTSAM} afloat, 8 hydrants`]: addFlotsam(await townWith({})),
    gale: await townWith({ settings: held("gale") }),
    "power cuts": addPowerCuts(await townWith({})),
  };
  const towns = [bare, ...Object.values(scenes)];
  const rounds = Array.from({ length: WARM_UP + ROUNDS }, () => towns.map(tickMs)).slice(WARM_UP);
  const [bareMs, ...scenesMs] = towns.map((_, at) => median(rounds.map((round) => round[at])));

  const rows = Object.entries(scenes).map(([scene, town], at) => {
    assert.equal(town.entities("photocell").length, LAMPS);
    const fuel = LIVING_MODS.map((id) => [`${id}'s peak fuel`, town.mod(id).fuelPeak]);
    return {
      scene,
      "added ms a tick": (scenesMs[at] - bareMs).toFixed(3),
      ...Object.fromEntries(fuel),
    };
  });
  return {
    title: `The living world, over a town that takes ${bareMs.toFixed(3)} ms a tick without it`,
    rows,
    ratios: { quietLivingWorldOverFrame: (scenesMs[0] - bareMs) / FRAME_MS },
  };
}
