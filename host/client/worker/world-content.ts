import { modulePath } from "../../packages/mod/code.ts";
import type { LoadedWorld } from "../../packages/world/activate.ts";
import type { WorldContent } from "../frame.ts";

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

/** What the page needs to draw a world. */
export function contentOf(loaded: LoadedWorld): WorldContent {
  const { catalogue, base } = loaded.modSet;
  const classes = catalogue.ofKind("class").flatMap(({ id }) => catalogue.resolvedClass(id) ?? []);
  const documents = [
    ...catalogue.ofKind("physmat").flatMap(({ id }) => catalogue.resolvedPhysmat(id) ?? []),
    ...PRESENTATION_KINDS.flatMap((kind) => catalogue.ofKind(kind)),
  ];
  return {
    base: catalogue.get(base, "base"),
    classes: new Map(classes.map((one) => [one.id, one])),
    documents: new Map(documents.map((one) => [one.id, one])),
    assets: assetsOf(loaded),
  };
}
