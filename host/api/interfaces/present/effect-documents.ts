import { CORE_MOD, namespaceOf } from "../../../../kernel/formats/names.ts";
import { denied, invalid } from "../../../../kernel/mod/fault.ts";
import type { HostContext } from "../../context.ts";

/** The id of a sound, particle or decal that the mod may use. Undefined if its mod is not loaded. */
export function effectIdOf(
  { state, mod }: HostContext,
  handle: number,
  kind: string,
): string | undefined {
  const document = state.documents.at(handle);
  if (!document) return undefined;
  if (document.kind !== kind) throw invalid(`${document.id} is not a ${kind}.`);
  const author = namespaceOf(document.id);
  if (author === mod.id || author === CORE_MOD || mod.dependencies.has(author)) return document.id;
  throw denied(`it may not use ${document.id}. Add "${author}" to depends in mod.json.`);
}
