// From an OpenStreetMap export in GeoJSON to the files of a world.
import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import type { BaseDocument } from "../../../kernel/formats/documents.ts";
import { parseDocument } from "../../packages/documents/parse.ts";
import { valueAt } from "../../packages/documents/pointer.ts";
import { documentText } from "../map-draft.ts";
import { rounded } from "../mesh/frame.ts";
import { writeScenery } from "../mesh/write-glb.ts";
import { MADE_OF } from "../site.ts";
import { SHARED_TEXTURES } from "../textures/shared.ts";
import { buildMap } from "./build-map.ts";
import { overLimit, tooLarge } from "./limits.ts";
import { Source } from "./source.ts";
import { OUT_OF_DEPTH_Y } from "./waters.ts";

const CREDIT =
  "© OpenStreetMap contributors, under the Open Database License (openstreetmap.org/copyright).";
const CREDIT_KEYS = ["attribution", "copyright", "licence", "license"];
const MAX_CREDIT_LENGTH = 3800;
const MAX_COLLIDERS = 25_000;

export interface ImportedMap {
  base: BaseDocument;
  /** By path in the world's folder. */
  files: Map<string, Uint8Array | string>;
  warnings: Diagnostic[];
}

/** OpenStreetMap's own credit always stands, because ogr2ogr drops it. */
function attributionOf(source: Source): string {
  const given = CREDIT_KEYS.map((key) => valueAt(source.value, `/${key}`));
  const kept = given.flat().filter((text) => typeof text === "string" && text.trim() !== "");
  const text = kept.join("; ");
  if (text.length > MAX_CREDIT_LENGTH) {
    const message = `the attribution is longer than ${MAX_CREDIT_LENGTH} characters. Shorten it.`;
    throw source.error("", "attribution-too-long", message);
  }
  return text === "" ? CREDIT : `${CREDIT} The source says: ${text}`;
}

function titleOf(source: Source): string {
  const name = valueAt(source.value, "/name");
  return (typeof name === "string" && name.trim().slice(0, 100)) || "Imported map";
}

/** `id` is the id of the mod that holds the base. Throws InputError. */
export async function importMap(file: string, bytes: Uint8Array, id: string): Promise<ImportedMap> {
  const source = new Source(file, bytes);
  const [title, attribution] = [titleOf(source), attributionOf(source)];
  const { draft, yawRad, hasWater } = buildMap(source);
  if (draft.solids.length > MAX_COLLIDERS)
    throw overLimit(file, draft.solids.length, "colliders", MAX_COLLIDERS);
  const base: BaseDocument = {
    format: 1,
    kind: "base",
    id: `${id}:world/map`,
    origin: { from: "vendor", vendor: "openstreetmap", licence: "ODbL-1.0", redistributable: true },
    title,
    attribution,
    ...(hasWater
      ? { respawnBelowM: OUT_OF_DEPTH_Y }
      : { ground: { physmat: MADE_OF.asphalt, colour: [0.1, 0.15, 0.04] } }),
    scenery: ["map.glb"],
    spawns: [{ position: [0, 0, 0], yawRad: rounded(yawRad) }],
    ...draft.contents,
  };
  const baseText = documentText(base);
  if (!parseDocument("map.json", new TextEncoder().encode(baseText)).parsed)
    throw tooLarge(file, "its buildings and streets come to more than one base document holds.");

  const manifest = {
    format: 1,
    kind: "mod",
    id,
    version: "1.0.0",
    title,
    description: CREDIT,
    authors: ["OpenStreetMap contributors"],
    license: "ODbL-1.0",
    engine: "*",
    role: "always",
    depends: { ncl: "*" },
  };
  const world = {
    format: 1,
    kind: "world",
    base: base.id,
    mods: [],
    components: { rules: { preset: "rules12" } },
  };
  const files = new Map<string, Uint8Array | string>([
    ["world.json", `${JSON.stringify(world, null, 2)}\n`],
    [`mods/${id}/mod.json`, `${JSON.stringify(manifest, null, 2)}\n`],
    [`mods/${id}/map.json`, baseText],
    [`mods/${id}/map.glb`, await writeScenery(draft.scenery.nodes, SHARED_TEXTURES)],
  ]);
  return { base, files, warnings: source.warnings };
}
