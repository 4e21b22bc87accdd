// A tick of the busy town (`scenes/busy-town.ts`) with ten times the cars, drivers, awake props and fires.
//
// A world holds 64 players, so 6 of the usual 50 cars have a driver, and 60 of the 500. The rest are kept
// rolling by shoves, and the vehicles mod works on their wheels all the same. Ten mods own the larger
// crowd, since each may have only 48 fires, and pay for only so many cars. The train, the rain, the two
// missions and the sleeping town are the same in both. They take turns, a simulated second at a time, and
// the ratio is the median turn's. After each turn both must still be as busy as they are said to be.
//
// In both, each mod has 20M fuel a tick, as if it had asked for that and the world had allowed it. With
// the 5M that they do ask for, `fire` and `vehicles` would set some of the ten mods aside.
import { median, type Report } from "./measure.ts";
import { BUSY, BusyTown, busyTownMods } from "./scenes/busy-town.ts";

const USUAL = { ...BUSY, drivers: 6 };
const TENFOLD = Object.fromEntries(
  Object.entries(USUAL).map(([what, count]) => [what, 10 * count]),
);
const FUEL_PER_TICK = 20_000_000;
const TICKS_PER_TURN = 60;
const TURNS = 9;

export default async function benchmark(): Promise<Report> {
  const town = await busyTownMods(TENFOLD.owners);
  const withMoreFuel = (mod) => ({ ...mod, limits: { ...mod.limits, fuelPerTick: FUEL_PER_TICK } });
  const modSet = { ...town, mods: town.mods.map(withMoreFuel) };
  const sizes = [USUAL, TENFOLD];
  const towns = sizes.map((size) => new BusyTown(modSet, size));
  for (const town of towns) town.settle();
  const turns = Array.from({ length: TURNS }, () =>
    towns.map((town) => {
      const ticksMs = town.time(TICKS_PER_TURN);
      town.check();
      return ticksMs.reduce((a, b) => a + b) / TICKS_PER_TURN;
    }),
  );
  return {
    title: "The busy town, and ten times its crowd",
    rows: sizes.map((size, index) => ({
      ...size,
      "awake bodies": towns[index].world.state.physics.movers.awake.length,
      "ms a tick": Number(median(turns.map((turn) => turn[index])).toFixed(2)),
    })),
    ratios: { tenfoldScale: median(turns.map(([usualMs, tenfoldMs]) => tenfoldMs / usualMs)) },
  };
}
