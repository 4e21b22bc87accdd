// Finding documents and files in a world's content.
import type { ClassDocument, DocumentOf, Kind } from "../../../../kernel/formats/documents.ts";
import { namespaceOf } from "../../../../kernel/formats/names.ts";
import type { WorldContent } from "../../../runtime/frames/frame.ts";
import { BadAsset } from "../problems.ts";

export function documentOf<K extends Kind>(
  content: WorldContent,
  id: string | undefined,
  kind: K,
): DocumentOf<K> | undefined {
  const document = content.documents.get(id ?? "");
  return document?.kind === kind ? (document as unknown as DocumentOf<K>) : undefined;
}

export function documentsOf<K extends Kind>(content: WorldContent, kind: K): DocumentOf<K>[] {
  return [...content.documents.keys()].flatMap((id) => documentOf(content, id, kind) ?? []);
}

/** The key of a file that the document `id` names. */
export function assetKey(id: string, path: string): string {
  return `${namespaceOf(id)}:${path}`;
}

export function assetBytes(content: WorldContent, key: string): Uint8Array {
  const bytes = content.assets.get(key);
  if (!bytes) throw new BadAsset(`the mod has no file ${key}. Add it, and check its case.`);
  return bytes;
}

/**
 * The ancestor that wrote an inherited value, since the paths in it start at that ancestor's mod.
 * Inheritance shares the value itself, and `structuredClone` keeps it shared.
 */
export function authorOf(
  content: WorldContent,
  heir: ClassDocument,
  valueIn: (one: ClassDocument) => unknown,
): string {
  for (const id of heir.extends ?? []) {
    const parent = content.classes.get(id);
    if (parent && valueIn(parent) === valueIn(heir)) return authorOf(content, parent, valueIn);
  }
  return heir.id;
}
