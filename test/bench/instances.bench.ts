// Opening a private instance of the town, against starting the town cold. Each time is the lesser of
// elapsed and CPU time, and includes the first tick. Memory is what several open instances hold in
// all, for each: the heap, buffers, and every WebAssembly memory, Rapier's included.
import type { ModSet } from "../../host/packages/mod-set.ts";
import { saveWorld } from "../../host/runtime/saves/save-world.ts";
import { World } from "../../host/runtime/world.ts";
import { loadTownErrands, playing } from "../fixtures/errands.ts";
import { heldMB, median, millisecondsOf, type Report } from "./measure.ts";

const TARGET_SHARE = 0.25;
const TARGET_MB = 50;
const INSTANCES = 5;
/** Past the pause that a mod must leave between its sessions. */
const TICKS_BETWEEN = 30;

function started(modSet): World {
  const world = World.start(modSet, { clock: false });
  world.step();
  return world;
}

export default async function instances(): Promise<Report> {
  let modSet!: ModSet;
  let world!: World;
  const loadMs = millisecondsOf(() => ({ modSet } = loadTownErrands()));
  const coldMs = millisecondsOf(() => (world = started(modSet)));
  const game = playing(world);
  for (let slot = 0; slot <= INSTANCES; slot++) game.join(slot, `Player ${slot}`);
  const tickMs = () =>
    median(Array.from({ length: TICKS_BETWEEN }, () => millisecondsOf(() => world.step())));
  const press = (slot: number, id: string): void => {
    world.queueInput({ kind: "press-button", player: game.player(slot).entity, mod: "runner", id });
    world.step();
  };
  /** Less the time of the kernels that were running already. */
  const crossingMs = (slot: number, input?: object): number => {
    const before = world.instanceOf(slot);
    if (input) world.queueInput(input);
    const wholeMs = millisecondsOf(() => world.step());
    if (world.instanceOf(slot) === before) throw new Error(`Player ${slot} did not cross.`);
    return wholeMs - othersMs;
  };

  game.step(120);
  const aloneMs = tickMs();
  let othersMs = aloneMs;
  const beforeMB = heldMB();
  const openMs = Array.from({ length: INSTANCES }, (_, slot) => {
    press(slot, "heist");
    const ms = crossingMs(slot);
    othersMs = tickMs();
    return ms;
  });
  const eachMB = (heldMB() - beforeMB) / INSTANCES;
  const eachTickMs = (othersMs - aloneMs) / INSTANCES;
  const saveMs = millisecondsOf(() => saveWorld(world));

  press(INSTANCES, "dash");
  othersMs = tickMs();
  const withoutMB = heldMB();
  const evacuateMs = crossingMs(INSTANCES, { kind: "evacuate", session: INSTANCES + 1 });
  const evacuatedMB = heldMB() - withoutMB;
  othersMs = tickMs();
  const closeMs = crossingMs(0, { kind: "close-instance", session: 1 });

  const row = (what: string, ms: number, mb?: number) => {
    return { what, ms: Number(ms.toFixed(1)), ...(mb && { MB: Number(mb.toFixed(1)) }) };
  };
  return {
    title: `Private instances of the town, ${world.entityCount} entities`,
    rows: [
      row("cold: reading and validating the mods", loadMs),
      row("cold: metering them and starting the world", coldMs),
      row("opening the first instance", openMs[0]),
      row("opening one, the median", median(openMs), eachMB),
      row("evacuating", evacuateMs, evacuatedMB),
      row("closing", closeMs),
      row("a tick of the shared world", aloneMs),
      row("a tick of each instance", eachTickMs),
      row(`a save's sections, with ${INSTANCES} open`, saveMs),
    ],
    ratios: {
      "first instance / a quarter of a cold start": openMs[0] / (TARGET_SHARE * (loadMs + coldMs)),
      "the same, leaving out reading the mods": openMs[0] / (TARGET_SHARE * coldMs),
      "an instance / 50 MB": eachMB / TARGET_MB,
    },
  };
}
