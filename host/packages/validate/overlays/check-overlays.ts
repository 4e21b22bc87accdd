// Everything that holds overlay entries: bases, overlays and missions.
import type { WorldDocument } from "../../../../kernel/formats/documents.ts";
import { MAX_CHANGES_PER_TARGET } from "../../../../kernel/formats/limits.ts";
import { quote } from "../../documents/quote.ts";
import type { ClassTable } from "../classes/class-table.ts";
import type { Definition } from "../documents/definition.ts";
import type { Definitions } from "../documents/definitions.ts";
import type { ModScope } from "../mod-scope.ts";
import type { Conflict } from "../summaries.ts";
import type { View } from "../view.ts";
import { checkRegistry } from "./bases.ts";
import { checkScene, type Setting } from "./check-scene.ts";
import { is, type Layer, layersOf } from "./layer.ts";
import { checkMission } from "./missions.ts";
import { PortTable } from "./ports.ts";
import { checkSavedSize } from "./saved-size.ts";
import { Scene } from "./scene.ts";
import type { Surroundings } from "./site.ts";
import { checkConflicts } from "./touches.ts";

function checkHeader(overlay: Definition<"overlay">): void {
  const { layer, mod } = overlay.value;
  if (layer !== undefined && layer !== "overlay") {
    overlay.error(
      "/layer",
      "wrong-layer",
      `the "${layer}" layer is written by the game, not shipped in a mod. Use "overlay".`,
    );
  }
  if (mod !== undefined && mod !== overlay.mod.id) {
    overlay.error(
      "/mod",
      "foreign-id",
      `this overlay is in the mod ${quote(overlay.mod.id)}. Write that, or remove "mod".`,
    );
  }
}

/** Reports the entry that takes a mod past the limit. */
function checkChangesPerTarget(layers: readonly Layer[]): void {
  const counts = new Map<string, number>();
  for (const { definition, entries } of layers) {
    for (const entry of entries) {
      const target = is(entry, "modify", "remove") && entry.value.target;
      const key = target || (is(entry, "building") && entry.value.reg);
      if (!key) continue;
      const counted = `${definition.mod.id} ${key}`;
      const before = counts.get(counted) ?? 0;
      counts.set(counted, before + 1);
      if (before !== MAX_CHANGES_PER_TARGET) continue;
      const message =
        `a mod may change ${quote(key)} at most ${MAX_CHANGES_PER_TARGET} times. ` +
        "Merge some of these entries.";
      entry.error("", "too-many-changes", message);
    }
  }
}

/** Undefined if it is missing, or if the world gives the base as files of its own. */
function baseOf(
  world: View<WorldDocument>,
  definitions: Definitions,
): Definition<"base"> | undefined {
  const { base = "", build } = world.value;
  return build === undefined
    ? definitions.find(world, "/base", base, "base")
    : definitions.get(base, "base");
}

export function checkOverlays(
  world: View<WorldDocument>,
  mods: readonly ModScope[],
  definitions: Definitions,
  classes: ClassTable,
): { conflicts: Conflict[]; surroundings: Surroundings } {
  const ports = new PortTable(classes);
  const check = (layers: Layer[], base: Definition<"base"> | undefined): Setting => {
    const registry = base && checkRegistry(base);
    const setting = {
      definitions,
      classes,
      ports,
      base,
      registry,
      scene: new Scene(layers, definitions),
    };
    checkScene(layers, setting);
    checkChangesPerTarget(layers);
    checkSavedSize(layers);
    return setting;
  };

  const chosen = baseOf(world, definitions);
  for (const base of definitions.ofKind("base")) if (base !== chosen) check(layersOf(base), base);

  const overlays = definitions.ofKind("overlay");
  overlays.forEach(checkHeader);
  const layers = [...(chosen ? [chosen] : []), ...overlays].flatMap(layersOf);
  const setting = check(layers, chosen);
  for (const mission of definitions.ofKind("mission")) checkMission(mission, setting);
  const surroundings = { definitions, classes, base: chosen, registry: setting.registry };
  return { conflicts: checkConflicts(mods, layers), surroundings };
}
