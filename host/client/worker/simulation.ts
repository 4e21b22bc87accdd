// The worker's work: it holds the mods at hand, and the one world that is running.
import { InputError } from "../../../kernel/formats/diagnostic.ts";
import { loadPhysics } from "../../../kernel/physics/engine/load.ts";
import type { Calls, Refusal } from "../protocol.ts";
import { download } from "./download.ts";
import { Library } from "./library.ts";
import { Session } from "./session.ts";
import { contentOf } from "./world-content.ts";
import { readZipFile } from "./zip-file.ts";

/** The share of the worker's progress that is the download. */
const DOWNLOADED = 0.5;

async function orRefusal<T>(work: () => Promise<T>): Promise<T | Refusal> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { refusal: error.diagnostics };
  }
}

/** `open` comes before any other call, and `start` before any that is about the world. */
export function simulationCalls(progress: (label: string, fraction: number) => void): Calls {
  let library: Library;
  let session: Session;
  let serial = 0;
  return {
    async open() {
      const [downloaded] = await Promise.all([
        download((fraction) => progress("Downloading mods", fraction * DOWNLOADED)),
        loadPhysics(),
      ]);
      library = new Library(downloaded);
      return { name: downloaded.offering.name, choice: library.firstChoice() };
    },
    review: (choice) => library.review(choice),
    addZip: (file) =>
      orRefusal(async () => ({ id: library.add(file.name, await readZipFile(file)) })),
    removeZip: (id) => library.remove(id),
    start: (choice) =>
      orRefusal(async () => {
        progress("Checking mods", DOWNLOADED);
        const loaded = library.load(choice);
        progress("Starting the world", 0.8);
        const next = new Session(loaded, session?.standing);
        session?.end();
        session = next;
        const titles = loaded.mods.map(
          ({ manifest: { value } }) => [value.id, value.title] as const,
        );
        return { serial: ++serial, content: contentOf(loaded), titles: new Map(titles) };
      }),
    setRunning: (isRunning) => session.setRunning(isRunning),
    step: (ticks) => session.step(ticks),
    input: (input) => session.input(input),
    nextUpdate: async (asked) => (asked === serial ? session.nextUpdate() : undefined),
    usage: () => session.usage(),
    hash: () => session.hash(),
    setTracing: (isOn) => session.setTracing(isOn),
    findEntities: (text) => session.findEntities(text),
    fire: (target, input, value) => session.fire(target, input, value),
  };
}
