// Code that uses an optional mod is compiled against it, even for a world that does not load it.
import { openWorld } from "../../host/disk/open-world.ts";
import type { Catalogue } from "../../host/packages/catalogue/catalogue.ts";
import { MANIFEST_FILE } from "../../host/packages/files/mod-files.ts";
import { type Diagnostic, fileError, InputError } from "../../kernel/formats/diagnostic.ts";
import type { ModManifest } from "../../kernel/formats/documents.ts";
import { namespaceOf } from "../../kernel/formats/names.ts";

export interface OptionalMods {
  catalogue: Catalogue;
  /** A warning for each that could not be opened, which matters only if the code needs it. */
  missing: Diagnostic[];
}

function notOpened(id: string, { diagnostics: [first] }: InputError): Diagnostic {
  const message = `the optional mod "${id}" could not be opened. Code that uses it needs it to compile, though not to run. The reason: ${first.message}`;
  return { ...fileError(MANIFEST_FILE, "optional-not-found", message), severity: "warning" };
}

async function searchFrom(
  folder: string,
  manifest: ModManifest,
  loaded: Catalogue,
): Promise<OptionalMods> {
  const optional = Object.entries(manifest.optional ?? {});
  const isLoaded = (mod: string): boolean => loaded.ids.some((id) => namespaceOf(id) === mod);
  const found: OptionalMods = { catalogue: loaded, missing: [] };
  if (optional.every(([id]) => isLoaded(id))) return found;

  const requests: string[] = [];
  for (const [id, range] of optional) {
    const request = `${id}@${range}`;
    try {
      const world = { mods: [...requests, request] };
      const { modSet } = await openWorld(folder, { cwd: folder, build: false, world });
      found.catalogue = modSet.catalogue;
      requests.push(request);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // The world has it, from somewhere that the folder alone does not lead to.
      if (isLoaded(id)) return { ...found, catalogue: loaded };
      found.missing.push(notOpened(id, error));
    }
  }
  return found;
}

/**
 * A catalogue that also holds each optional mod that a run of the mod alone could find. A folder
 * that is a link has two sets of neighbours, so `folders` gives each of its paths.
 */
export async function withOptionalMods(
  folders: readonly string[],
  manifest: ModManifest,
  loaded: Catalogue,
): Promise<OptionalMods> {
  const searches = [...new Set(folders)].map((folder) => searchFrom(folder, manifest, loaded));
  return (await Promise.all(searches)).toSorted((a, b) => a.missing.length - b.missing.length)[0];
}
