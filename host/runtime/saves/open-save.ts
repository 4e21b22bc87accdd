import { InputError } from "../../../kernel/formats/diagnostic.ts";
import { under } from "../../../kernel/formats/shapes.ts";
import type { Occasion } from "../../../kernel/overlays/sweeper.ts";
import { tryStepping } from "../../../kernel/physics/engine/audit.ts";
import type { Difference } from "../../../kernel/state/opening/findings.ts";
import type { ModSet } from "../../packages/mod-set.ts";
import type { RealmSnapshot } from "../realm.ts";
import type { Sections } from "../stored/container.ts";
import { readingSection } from "../stored/section-data.ts";
import { type Resumable, World, type WorldOptions } from "../world.ts";
import { compareManifests } from "./compare-manifests.ts";
import { type DormantData, dormantDataOf, purge } from "./dormant.ts";
import { manifestOf } from "./manifest.ts";
import { readExact } from "./read-exact.ts";
import { readSave, type SavedRealm, type SavedWorld } from "./read-save.ts";
import { RAPIER } from "./save-file.ts";

export interface OpenOptions extends WorldOptions {
  /** What errors call the save. */
  file?: string;
  /** Mods whose dormant data is to be discarded. */
  purge?: readonly string[];
  /** Undoes what the reset policies say of it. Without one, the session that was saved goes on. */
  occasion?: Occasion;
  /** Ignores the exact part, even under the same mods. */
  isPortable?: boolean;
}

export interface SaveReport {
  /** The world goes on bit for bit as it would have. Otherwise mods' memories have been dropped. */
  isExact: boolean;
  differences: Difference[];
  dormant: DormantData[];
  purged: DormantData[];
}

interface Request {
  modSet: ModSet;
  saved: SavedWorld;
  file: string;
  occasion: Occasion | undefined;
  options: WorldOptions;
}

function resumable(
  { saved, occasion }: Request,
  read: (realm: SavedRealm) => RealmSnapshot,
): Resumable {
  const instances = new Map(saved.instances.map(([number, realm]) => [number, read(realm)]));
  return { ...read(saved), instances, occasion };
}

function openExactly(request: Request): World {
  const { modSet, file, options } = request;
  const whole = resumable(request, (realm) => {
    const { exact, programs } = readExact(realm.source.sections, realm.source.file, modSet);
    return { state: { ...realm, exact }, programs };
  });
  return readingSection({ file, section: "" }, () => {
    const { world } = World.resume(modSet, whole, options);
    for (const { state } of [whole, ...whole.instances.values()]) {
      const engines = (state.exact?.rapier ?? []) as Uint8Array[];
      for (const bytes of engines) under(RAPIER, tryStepping, bytes);
    }
    return world;
  });
}

function describeClosures(world: World, saved: SavedWorld): Difference[] {
  const closed = saved.instances.filter(([number]) => !world.instances.has(number));
  return closed.map(([number]) => ({
    kind: "instance-closed",
    text: `There is no room for private instance ${number} with this many mods. Its party comes back.`,
  }));
}

function describeMigrations({ state }: World, { portable, dormant }: SavedWorld): Difference[] {
  const sleeping = dormant.filter(({ piece }) => piece === "mods").map(({ row }) => row);
  const rows = [...portable.mods, ...sleeping] as { id: string; dataVersion: string }[];
  return rows.flatMap(({ id, dataVersion: from }) => {
    const mod = state.mods.find(id);
    const hasMigration = state.systems.some((system) => system.mod === mod && system.isMigration);
    if (!mod || !hasMigration || from === mod.version) return [];
    if (mod.dataVersion === mod.version) {
      return { mod: id, kind: "migrated", text: `It has migrated its data from version ${from}.` };
    }
    const text = `It failed to migrate its data from version ${from}, and is suspended. Its data is kept.`;
    return { mod: id, kind: "migration-failed", text };
  });
}

function withReturns(differences: Difference[], { dormant }: SavedWorld): Difference[] {
  const awaited = new Set(dormant.flatMap(({ mods }) => mods));
  return differences.map((one) => {
    if (one.kind !== "mod-added" || !awaited.has(one.mod as string)) return one;
    return { ...one, kind: "mod-returned", text: "It is back, with its dormant data." };
  });
}

function openPortably(request: Request): { world: World; found: Difference[] } {
  const { modSet, saved, file, options } = request;
  const portable = resumable(request, (state) => ({ state, programs: new Map() }));
  const { world, opening } = readingSection({ file, section: "" }, () =>
    World.resume(modSet, portable, options),
  );
  // Its placements would add nothing to what is said of a whole mod.
  const before = new Set(saved.manifest.mods.map(({ id }) => id));
  const found = opening.findings.differences.filter(({ mod }) => before.has(mod as string));
  return {
    world,
    found: [...found, ...describeMigrations(world, saved), ...describeClosures(world, saved)],
  };
}

/**
 * Opens a save under any mods. Await `loadPhysics` first. Throws `InputError` if the save makes no
 * sense or a mod's code is refused.
 */
export function openSave(
  modSet: ModSet,
  sections: Sections,
  { file = "save", purge: purging = [], occasion, isPortable, ...options }: OpenOptions = {},
): { world: World; report: SaveReport } {
  const saved = readSave(sections, file);
  const request = { modSet, saved, file, occasion, options };
  const differences = withReturns(compareManifests(saved.manifest, manifestOf(modSet)), saved);
  const finish = (world: World, isExact: boolean): { world: World; report: SaveReport } => {
    if (!options.isReplay) for (const { state } of world.realms) state.ownership.takeAllBack();
    const purged = purge(world.state, purging, file);
    return { world, report: { isExact, differences, dormant: dormantDataOf(world.state), purged } };
  };

  let exactWorld: World | undefined;
  try {
    if (differences.length === 0 && !isPortable) exactWorld = openExactly(request);
  } catch (error) {
    if (!(error instanceof InputError) || error.diagnostics[0].code !== "invalid-data") throw error;
    const text = `Its exact part cannot be used: ${error.diagnostics[0].message}`;
    differences.push({ kind: "exact-part-unusable", text });
  }
  if (exactWorld) return finish(exactWorld, true);
  const { world, found } = openPortably(request);
  differences.push(...found);
  return finish(world, false);
}
