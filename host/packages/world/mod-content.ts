import { hashBytes } from "../hash.ts";
import type { ModReading } from "../mod/mod.ts";
import type { ModContent } from "../validate/validate-mods.ts";
import type { WorldInput } from "./choose-mods.ts";
import { grantedProvides } from "./grants.ts";

/** A mod as the validator sees it. */
export function contentOf(
  { mod, diagnostics }: ModReading,
  { world, bundle }: WorldInput,
): ModContent {
  const read = new Set([...mod.documents.values()].map(({ file }) => file));
  const broken = diagnostics.filter(({ severity }) => severity === "error").map(({ file }) => file);
  return {
    manifest: mod.manifest,
    documents: [...mod.documents.values()],
    assets: new Set([...mod.content.keys()].filter((path) => !mod.documents.has(path))),
    hashOf(path) {
      const bytes = mod.content.get(path);
      return bytes && hashBytes(bytes);
    },
    unreadable: [...new Set(broken)].filter((file) => file.endsWith(".json") && !read.has(file)),
    official: mod.officialSource ?? bundle.isOfficial(mod),
    provides: grantedProvides(world.value, mod.manifest.value),
  };
}
