import type { DocumentOf } from "../../../kernel/formats/documents.ts";
import { namespaceOf } from "../../../kernel/formats/names.ts";
import { permitsLine } from "../../../kernel/formats/rules.ts";
import { wardrobeOf } from "../../looks/world-wardrobe.ts";
import { hashBytes } from "../../packages/hash.ts";
import { modulePath } from "../../packages/mod/code.ts";
import type { LoadedWorld } from "../../packages/world/activate.ts";
import type { WorldContent } from "../../runtime/frames/frame.ts";

const PRESENTATION_KINDS = ["surfmat", "sound", "particle", "decal"] as const;

function assetsOf({ mods }: LoadedWorld): WorldContent["assets"] {
  const assets: WorldContent["assets"] = new Map();
  for (const { manifest, content, documents } of mods) {
    const code = modulePath(manifest.value);
    for (const [path, bytes] of content) {
      if (documents.has(path) || path === code || path === `${code}.map`) continue;
      assets.set(`${manifest.value.id}:${path}`, bytes);
    }
  }
  return assets;
}

/** A line's recording is played as a sound with the line's id. It is one of its mod's files, by hash. */
function recordingsOf({ mods }: LoadedWorld, lines: DocumentOf<"line">[]): DocumentOf<"sound">[] {
  return mods.flatMap(({ manifest, content }) => {
    const recorded = lines.filter(
      ({ id, audio }) => audio?.ref && namespaceOf(id) === manifest.value.id,
    );
    if (recorded.length === 0) return [];
    const paths = new Map([...content].map(([path, bytes]) => [hashBytes(bytes), path]));
    return recorded.flatMap(({ id, audio }) => {
      const path = paths.get(audio?.ref ?? "");
      return path ? { format: 1, kind: "sound", id, files: [path], bus: "dialogue" } : [];
    });
  });
}

/** By mod id. */
export function titlesOf({ mods }: LoadedWorld): Map<string, string> {
  return new Map(mods.map(({ manifest: { value } }) => [value.id, value.title]));
}

/** What the page needs to draw a world. */
export function contentOf(loaded: LoadedWorld): WorldContent {
  const { catalogue, base, rules } = loaded.modSet;
  const lines = catalogue.ofKind("line").filter((line) => permitsLine(rules, line));
  const classes = catalogue.ofKind("class").flatMap(({ id }) => catalogue.resolvedClass(id) ?? []);
  const { wear, patterns } = wardrobeOf(loaded);
  const documents = [
    ...catalogue.ofKind("physmat").flatMap(({ id }) => catalogue.resolvedPhysmat(id) ?? []),
    ...PRESENTATION_KINDS.flatMap((kind) => catalogue.ofKind(kind)),
    ...recordingsOf(loaded, lines),
    ...wear.values(),
    ...patterns.values(),
  ];
  return {
    base: catalogue.get(base, "base"),
    classes: new Map(classes.map((one) => [one.id, one])),
    documents: new Map(documents.map((one) => [one.id, one])),
    assets: assetsOf(loaded),
    lines: new Map(lines.map(({ id, text }) => [id, text])),
  };
}
