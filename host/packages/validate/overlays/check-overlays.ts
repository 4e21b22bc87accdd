// Everything that holds overlay entries: bases, overlays and missions.
import type { WorldDocument } from "../../../../kernel/formats/documents.ts";
import { quote } from "../../documents/quote.ts";
import type { ClassTable } from "../classes/class-table.ts";
import type { Definition } from "../documents/definition.ts";
import type { Definitions } from "../documents/definitions.ts";
import type { ModScope } from "../mod-scope.ts";
import type { Conflict } from "../summaries.ts";
import type { View } from "../view.ts";
import { checkRegistry } from "./bases.ts";
import { checkScene, type Setting } from "./check-scene.ts";
import { type Layer, layersOf } from "./layer.ts";
import { checkMission } from "./missions.ts";
import { PortTable } from "./ports.ts";
import { Scene } from "./scene.ts";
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
): Conflict[] {
  const ports = new PortTable(classes);
  const check = (layers: Layer[], base: Definition<"base"> | undefined): Setting => {
    const registry = base && checkRegistry(base);
    const setting = {
      definitions,
      classes,
      ports,
      registry,
      scene: new Scene(layers, definitions),
    };
    checkScene(layers, setting);
    return setting;
  };

  const chosen = baseOf(world, definitions);
  for (const base of definitions.ofKind("base")) if (base !== chosen) check(layersOf(base), base);

  const overlays = definitions.ofKind("overlay");
  overlays.forEach(checkHeader);
  const layers = [...(chosen ? [chosen] : []), ...overlays].flatMap(layersOf);
  const setting = check(layers, chosen);
  for (const mission of definitions.ofKind("mission")) checkMission(mission, setting);
  return checkConflicts(mods, layers);
}
