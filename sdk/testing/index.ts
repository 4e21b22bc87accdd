import { resolve } from "node:path";
import { openWorld } from "../../host/disk/open-world.ts";
import { loadPhysics } from "../../kernel/physics/engine/load.ts";
import { compileSource } from "../compiler/compile-source.ts";
import { RunningScenario } from "./running-scenario.ts";
import type { Scenario, ScenarioOptions } from "./types.ts";

export type {
  Action,
  JoinOptions,
  ModStatus,
  PlaceOptions,
  Scenario,
  ScenarioOptions,
  TestPlayer,
  Values,
  WorldAccess,
} from "./types.ts";

/** Loading takes longer than most tests do, and a loaded set never changes. */
const loaded = new Map<string, ReturnType<typeof openWorld>>();

function load(
  folder: string,
  { with: extraMods, world }: ScenarioOptions,
): ReturnType<typeof openWorld> {
  const key = JSON.stringify([folder, extraMods, world]);
  const loading =
    loaded.get(key) ??
    openWorld(folder, {
      cwd: folder,
      compile: async (source) => void (await compileSource(source)),
      world,
      extraMods,
    });
  loaded.set(key, loading);
  return loading;
}

/** Builds a mod and starts it, with its dependencies, on an empty plane. */
export async function scenario(options: ScenarioOptions = {}): Promise<Scenario> {
  const folder = resolve(options.mod ?? ".");
  const { modSet, subject } = await load(folder, options);
  if (!subject) throw new Error(`${folder} is not a mod's folder.`);
  // Any scenario may add a player, and players need it.
  await loadPhysics();
  return new RunningScenario(modSet, subject.manifest.value.id, options);
}
