// From what one builder has done to a package that anyone can install.
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import type {
  ModManifest,
  OverlayDocument,
  OverlayEntry,
} from "../../../kernel/formats/documents.ts";
import { MANIFEST_FILE, memoryFiles } from "../../packages/files/mod-files.ts";
import { jsonBytes } from "../../packages/files/text.ts";
import { type Offer, openOffer, stockShelf } from "../../packages/mod/offer.ts";
import { packMod } from "../../packages/mod/pack.ts";
import { Problems } from "../../packages/problems.ts";
import type { LoadedWorld } from "../../packages/world/activate.ts";
import { flatWorldWith } from "../../packages/world/flat-world.ts";
import { planWorld, type WorldPlan } from "../../packages/world/plan-world.ts";
import type { LayerExtract } from "../protocol.ts";
import { checkExportable, OVERLAY_FILE } from "./exportable.ts";
import type { ExportDetails, Exported } from "./protocol.ts";

/** What holds a mod set to more than its mods ask. */
function termsOf({ world: { value } }: LoadedWorld): Parameters<typeof flatWorldWith>[3] {
  return { components: { rules: value.components.rules } };
}

function manifestsOf({ mods }: LoadedWorld, ids: readonly string[]): ModManifest[] {
  return mods.map(({ manifest }) => manifest.value).filter(({ id }) => ids.includes(id));
}

function creditTo(used: readonly ModManifest[]): string | undefined {
  const sources = used.map(({ title, authors }) => `${title}, by ${authors.join(", ")}`);
  return sources.length > 0 ? `Built with ${sources.join("; ")}.` : undefined;
}

function manifestFor(
  loaded: LoadedWorld,
  layer: LayerExtract,
  details: ExportDetails,
): ModManifest {
  const used = manifestsOf(loaded, layer.uses);
  const description = [details.description.trim(), creditTo(used)].filter(Boolean).join(" ");
  return {
    format: 1,
    kind: "mod",
    id: details.id.trim(),
    version: details.version.trim(),
    title: details.title.trim(),
    description: description || undefined,
    authors: [...new Set([details.author.trim(), ...layer.credits.slice(1)])],
    license: details.license,
    engine: `>=${loaded.bundle.engine}`,
    role: "always",
    depends: Object.fromEntries(used.map(({ id, version }) => [id, `>=${version}`])),
    touches: layer.touches,
  };
}

/** Instance ids are also in wires, their parameters and keyvalues, so all text is searched. */
function overlayFor({ source, entries }: LayerExtract, mod: string): OverlayDocument {
  const id = `${mod}:overlay/main`;
  const renamed: OverlayEntry[] = JSON.parse(JSON.stringify(entries), (_, value) =>
    typeof value === "string" ? value.replaceAll(`${source}#`, () => `${id}#`) : value,
  );
  for (const entry of renamed) Reflect.deleteProperty(entry, "author");
  return { format: 1, kind: "overlay", id, layer: "overlay", entries: renamed };
}

function checkId(loaded: LoadedWorld, layer: LayerExtract, id: string): void {
  if (!loaded.bundle.reserves(id) && !layer.uses.includes(id)) return;
  const whose = layer.uses.includes(id)
    ? "belongs to a mod that this is built with"
    : "is reserved";
  throw new InputError([
    fileError(MANIFEST_FILE, "reserved-name", `the id "${id}" ${whose}. Choose another.`),
  ]);
}

/** Loads it with only what it depends on, as `modyard check` and a hub would. */
function planAlone(loaded: LoadedWorld, subject: Offer): WorldPlan {
  const { bundle, mods } = loaded;
  const others = mods.filter(
    ({ manifest: { value } }) =>
      !bundle.reserves(value.id) && value.id !== subject.manifest.value.id,
  );
  const shelf = { ...stockShelf([]), offers: [subject, ...others], holdsUnrelated: true };
  return planWorld(flatWorldWith([subject], shelf, bundle, termsOf(loaded)).input);
}

/** Throws InputError. The same layer and details give the same bytes. */
export function exportLayer(
  loaded: LoadedWorld,
  layer: LayerExtract,
  details: ExportDetails,
): Exported {
  const manifest = manifestFor(loaded, layer, details);
  checkId(loaded, layer, manifest.id);
  const problems = new Problems();
  problems.add(checkExportable(loaded, layer));
  problems.stopOnError();

  const files = memoryFiles("", [
    [MANIFEST_FILE, jsonBytes(manifest)],
    [OVERLAY_FILE, jsonBytes(overlayFor(layer, manifest.id))],
  ]);
  const { mods, warnings } = planAlone(loaded, openOffer(files));
  const mod = mods.find((one) => one.files === files);
  if (!mod) throw new Error("The export was planned without itself.");
  return {
    fileName: `${manifest.id}-${manifest.version}.zip`,
    zip: packMod(mod).zip,
    // The forge has found every anchor in its own base, which may not be the one that was loaded here.
    warnings: warnings.filter(
      ({ file, code }) => file === OVERLAY_FILE && code !== "unknown-anchor",
    ),
  };
}
