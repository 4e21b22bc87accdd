// Everything that the page may ask of the worker, in solo play.
import { loadPhysics } from "../../../kernel/physics/engine/load.ts";
import { devCalls } from "../dev/reloader.ts";
import type { ModCalls, SoloCalls, WorldCalls } from "../protocol.ts";
import { replayCalls } from "../replay/replay-calls.ts";
import { saveCalls } from "../saves/save-calls.ts";
import { SaveKeeper } from "../saves/save-keeper.ts";
import { readZipFile } from "./chosen-file.ts";
import { download } from "./download.ts";
import { exportCalls } from "./export-calls.ts";
import { forgeCalls } from "./forge-calls.ts";
import { Library } from "./library.ts";
import { orRefusal, Workbench } from "./workbench.ts";

/** The share of the worker's progress that is the download. */
const DOWNLOADED = 0.5;

function modCalls(bench: Workbench, keeper: SaveKeeper): ModCalls {
  return {
    async open() {
      const [downloaded] = await Promise.all([
        download((fraction) => bench.progress("Downloading mods", fraction * DOWNLOADED)),
        loadPhysics(),
      ]);
      bench.library = new Library(downloaded);
      const { name, hub, world } = downloaded.offering;
      const choice = await keeper.open(downloaded.offering);
      return { name, choice, hub, isCurated: world.curated === true };
    },
    async restock() {
      bench.library = await bench.restocked();
    },
    review: (choice) => bench.library.review(choice),
    addZip: (file) =>
      orRefusal(async () => ({ id: bench.library.add(file.name, await readZipFile(file)) })),
    removeZip: (id) => bench.library.remove(id),
    start: (choice) =>
      orRefusal(async () => {
        bench.progress("Checking mods", DOWNLOADED);
        const loaded = bench.library.load(choice);
        bench.progress("Starting the world", 0.8);
        return keeper.start(loaded, choice);
      }),
  };
}

function worldCalls(bench: Workbench): WorldCalls {
  return {
    setRunning: (isRunning) => bench.session.setRunning(isRunning),
    step: (ticks) => bench.session.step(ticks),
    input: (input) => bench.session.input(input),
    nextUpdate: async (serial) =>
      serial === bench.serial ? bench.session.nextUpdate() : undefined,
    usage: () => bench.session.usage(),
    hash: () => bench.session.hash(),
    setTracing: (isOn) => bench.session.setTracing(isOn),
    findEntities: (text) => bench.session.findEntities(text),
    fire: (target, input, value) => bench.session.fire(target, input, value),
    gamemodes: () => bench.session.gamemodes(),
    setGamemode: (id) => bench.session.setGamemode(id),
  };
}

/** `open` comes before any other call, and `start` before any that is about the world. */
export function simulationCalls(progress: Workbench["progress"]): SoloCalls {
  const bench = new Workbench(progress);
  const keeper = new SaveKeeper(bench);
  return {
    ...modCalls(bench, keeper),
    ...saveCalls(keeper),
    ...worldCalls(bench),
    ...forgeCalls(bench, keeper),
    ...exportCalls(() => bench.session.loaded),
    ...replayCalls(bench),
    ...devCalls(bench),
  };
}
