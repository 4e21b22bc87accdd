// What the Metro costs a town in which nothing else happens, while it waits at a station and while
// it runs. The same town runs beside it with the train's cars removed, in interleaved rounds.
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { openWorld } from "../../host/disk/open-world.ts";
import { World } from "../../host/runtime/world.ts";
import { loadPhysics } from "../../kernel/physics/engine/load.ts";
import { median, millisecondsOf, type Report } from "./measure.ts";

const PHASES = { "at a station": 300, running: 1800 };
const ROUNDS = 10;
const TICKS_PER_ROUND = 60;

/** Gives the fuel that the rail mod used. */
function runRound(world: World): number {
  const rail = world.state.mods.named("rail");
  let fuel = 0;
  for (let tick = 0; tick < TICKS_PER_ROUND; tick++) {
    world.step();
    fuel += rail.fuelBudget - rail.fuelLeft;
  }
  return fuel;
}

export default async function metro(): Promise<Report> {
  const { modSet } = await openWorld("town", { cwd: INSTALL_ROOT });
  await loadPhysics();
  const worlds = [0, 1].map(() => World.start(modSet, { clock: false }));
  for (const car of worlds[1].editor.entitiesWith("rail_vehicle"))
    worlds[1].editor.fire(car, "Kill", null);

  const rows = Object.entries(PHASES).flatMap(([phase, fromTick]) => {
    for (const world of worlds) while (world.tick < fromTick) world.step();
    const fuel = [0, 0];
    const rounds = Array.from({ length: ROUNDS }, () =>
      worlds.map((world, index) =>
        millisecondsOf(() => {
          fuel[index] += runRound(world);
        }),
      ),
    );
    return [phase, "no train"].map((metro, index) => ({
      metro,
      "rail's fuel a tick": Math.round(fuel[index] / (ROUNDS * TICKS_PER_ROUND)),
      "town's µs a tick": Math.round(
        (1000 * median(rounds.map((round) => round[index]))) / TICKS_PER_ROUND,
      ),
    }));
  });
  return { title: "The Metro in an idle town", rows };
}
