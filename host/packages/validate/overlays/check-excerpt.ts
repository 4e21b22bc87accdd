// The checks of a mod's overlay, on a part of one. Given the entries that an edit changed and those
// next to them, it finds what the whole overlay would show, at a cost that follows the edit alone.
import type { Diagnostic } from "../../../../kernel/formats/diagnostic.ts";
import type { EntryOf, ModManifest, OverlayEntry } from "../../../../kernel/formats/documents.ts";
import { FORMAT } from "../../../../kernel/formats/kinds.ts";
import { namespaceOf } from "../../../../kernel/formats/names.ts";
import type { ParsedFile } from "../../documents/parse.ts";
import { Definition } from "../documents/definition.ts";
import { readDefinition } from "../documents/read-definitions.ts";
import { followReferences } from "../documents/references.ts";
import { NO_FLAWS } from "../flaws.ts";
import { ModScope, type Reach } from "../mod-scope.ts";
import { checkPlacedOrigins } from "../origins.ts";
import { Report } from "../report.ts";
import { checkScene } from "./check-scene.ts";
import { GENERATED, is, layersOf } from "./layer.ts";
import { PortTable } from "./ports.ts";
import { Scene } from "./scene.ts";
import type { Surroundings } from "./site.ts";

export interface Excerpt {
  /** The id of the overlay that it is part of. */
  source: string;
  entries: readonly OverlayEntry[];
  /** The instances of the base and of other mods that the entries name. */
  foreign: readonly EntryOf<"place" | "weld" | "link">[];
}

function fileOf<Value>(value: Value): ParsedFile<Value> {
  return { file: "", value, at: () => ({ line: 1, column: 1 }) };
}

/** A mod whose `depends` and `touches` will be written from what it turns out to use. */
class OpenScope extends ModScope {
  constructor(id: string, report: Report) {
    const manifest = fileOf({ id } as ModManifest);
    const content = { manifest, documents: [], assets: new Set<string>(), provides: [] };
    super({ ...content, official: false }, new Set(), report);
  }

  override reach(): Reach {
    return "loaded";
  }

  override touches(): boolean {
    return true;
  }
}

function sceneOf(foreign: Excerpt["foreign"], { definitions }: Surroundings): Scene {
  const report = new Report();
  const others = new OpenScope("", report);
  const layers = (["base", "overlay"] as const).flatMap((kind) => {
    const isOfKind = (iid: string): boolean =>
      iid.startsWith(`${GENERATED}#`) === (kind === "base");
    const value = { entries: foreign.filter(({ iid }) => isOfKind(iid)) };
    const file = { source: fileOf(value), flaws: NO_FLAWS, report };
    return layersOf(new Definition(others, kind, file, "", value));
  });
  const scene = new Scene(layers, definitions);
  for (const instance of scene.instances.values()) {
    if (is(instance.entry, "place")) instance.classId = instance.entry.value.class;
  }
  return scene;
}

function overlayOf(id: string, entries: unknown, report: Report): Definition<"overlay"> {
  const file = fileOf({ format: FORMAT, kind: "overlay", id, layer: "overlay", entries });
  return readDefinition(new OpenScope(namespaceOf(id), report), file, "overlay", report);
}

/** Only whether they are well formed. Pointers start with `/entries`, here and below. */
export function checkEntryShapes(source: string, entries: unknown): Diagnostic[] {
  const report = new Report();
  overlayOf(source, entries, report);
  return report.finish();
}

export function checkExcerpt(excerpt: Excerpt, surroundings: Surroundings): Diagnostic[] {
  const { definitions, classes } = surroundings;
  const report = new Report();
  const overlay = overlayOf(excerpt.source, excerpt.entries, report);
  followReferences(definitions, [overlay]);
  const layers = layersOf(overlay);
  const scene = new Scene(layers, definitions, sceneOf(excerpt.foreign, surroundings));
  checkScene(layers, { ...surroundings, ports: new PortTable(classes), scene });
  checkPlacedOrigins(overlay);
  return report.finish();
}
