import { sortedFiles } from "../../packages/files/mod-files.ts";
import { modulePath } from "../../packages/mod/code.ts";
import type { Mod } from "../../packages/mod/mod.ts";
import type { ModCode } from "../../packages/mod-set.ts";
import type { LoadedWorld } from "../../packages/world/activate.ts";

export type NewCode = Omit<ModCode, "file">;

function contentWith({ manifest, content }: Mod, { bytes, sourceMap }: NewCode): Mod["content"] {
  const path = modulePath(manifest.value) as string;
  const files = new Map(content).set(path, bytes);
  if (sourceMap === undefined) files.delete(`${path}.map`);
  else files.set(`${path}.map`, new TextEncoder().encode(sourceMap));
  return sortedFiles(files);
}

/** A package's hashes and signature would be stale, so it becomes a source, which packs afresh. */
function asSource({ manifest, signature: _, ...rest }: Mod, content: Mod["content"]): Mod {
  const value = { ...manifest.value, content: undefined };
  return { ...rest, content, manifest: { ...manifest, value } };
}

/** The same world with other code in one mod, which must have had code. Nothing is checked again. */
export function withNewCode(loaded: LoadedWorld, id: string, code: NewCode): LoadedWorld {
  const index = loaded.modSet.mods.findIndex((mod) => mod.id === id);
  const active = loaded.modSet.mods[index];
  const content = contentWith(loaded.mods[index], code);
  const { file } = active.code as ModCode;
  const actives = loaded.modSet.mods.with(index, { ...active, content, code: { ...code, file } });
  return {
    ...loaded,
    mods: loaded.mods.with(index, asSource(loaded.mods[index], content)),
    modSet: { ...loaded.modSet, mods: actives },
  };
}
