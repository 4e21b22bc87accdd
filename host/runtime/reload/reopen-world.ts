// When documents change, the world is saved in memory and opened under the new mod set.
import type { Mod } from "../../../kernel/mod/mod.ts";
import type { ModSet } from "../../packages/mod-set.ts";
import { inputFits } from "../recording/input-fit.ts";
import { openSave } from "../saves/open-save.ts";
import { saveWorld } from "../saves/save-world.ts";
import type { World, WorldOptions } from "../world.ts";
import { BuildRefused } from "./build-refused.ts";
import { pardon } from "./pardon.ts";

export interface Reopened {
  world: World;
  /** What became of data that the new documents have no place for, and the like. */
  differences: string[];
}

/**
 * Gives the world that takes over, one tick on, and leaves the old one as it was. Throws
 * `BuildRefused` if the mod faults by then, and `InputError` if the save does not open.
 */
export function reopenWorld(
  old: World,
  modSet: ModSet,
  id: string,
  options: WorldOptions,
): Reopened {
  const copiesIn = ({ realms }: World): Mod[] =>
    realms.flatMap(({ state }) => state.mods.find(id) ?? []);
  const pardons = copiesIn(old).map(pardon);
  const sections = saveWorld(old);
  for (const takeBack of pardons) takeBack();

  const { world, report } = openSave(modSet, sections, { ...options, file: "the running world" });
  for (const input of old.pendingInputs) {
    if (inputFits(input, world)) world.queueInput(input);
  }
  // Its author is at work on it, so it starts again if it has ended or been suspended.
  if (modSet.gamemode === id && !world.state.game) {
    world.queueInput({ kind: "start-gamemode", mod: id });
  }
  world.step();
  const fault = copiesIn(world)
    .flatMap(({ standing }) => standing.faults)
    .find(({ blamed }) => !blamed);
  if (fault) throw new BuildRefused(fault);
  const news = report.differences.filter(({ kind }) => kind !== "mod-changed");
  return { world, differences: news.map(({ mod, text }) => (mod ? `${mod}: ${text}` : text)) };
}
