// A layer that is edited keeps one entry for each key and author, so it never grows with its history.

import type { OverlayEntry } from "../formats/documents.ts";
import { isSame } from "../formats/same-json.ts";
import type { WorldState } from "../state/world-state.ts";
import { type Change, keyOf, type Layer } from "./change.ts";

/** Sets the author's entry about an instance id or, without one, drops it. */
export interface Revision {
  author: string;
  key: string;
  entry?: OverlayEntry;
}

/** What comes before the `#` in the ids of an author's revised placements. */
export function revisedSourceOf(author: string): string {
  return `${author}:overlay/forge`;
}

export function isRevised({ author, source }: Change): boolean {
  return source === revisedSourceOf(author);
}

/** The placer moves or rewires a thing only if that field is a new object. */
function sharingWith<Fields extends object>(old: Fields, fields: Fields): Fields {
  const names = Object.keys(fields) as (keyof Fields)[];
  const kept = names.filter((name) => isSame(old[name], fields[name]));
  return { ...fields, ...Object.fromEntries(kept.map((name) => [name, old[name]])) };
}

/** Undefined if the entry cannot take the old one's place, and is a new change. */
function amended(old: OverlayEntry, entry: OverlayEntry): OverlayEntry | undefined {
  if (old.op === "place" && entry.op === "place") return sharingWith(old, entry);
  if (old.op !== "modify" || entry.op !== "modify") return undefined;
  return old.set && entry.set ? { ...entry, set: sharingWith(old.set, entry.set) } : entry;
}

/** The entries have passed the validator. An author's own placement that was destroyed comes back. */
export function reviseLayer(state: WorldState, layer: Layer, revisions: readonly Revision[]): void {
  const { layers, placer, instances, logic, physics, tick } = state;
  const isSound = ({ author, key, entry }: Revision): boolean =>
    state.mods.find(author) !== undefined && (!entry || keyOf(entry) === key);
  if (!revisions.every(isSound)) return;
  const keys = revisions.map(({ key }) => key);
  const keyvaluesBefore = keys.map((key) => instances.withId(key)?.kv);
  const rewrite = ({ author, key, entry }: Revision): Change[] => {
    const old = layers
      .changesTo(key)
      .find((one) => one.layer === layer && one.author === author && isRevised(one));
    if (old) layers.undo(old);
    const successor = old && entry && amended(old.entry, entry);
    if (successor) layers.restore({ ...old, entry: successor });
    else if (entry) layers.add({ layer, author, source: revisedSourceOf(author), tick, entry });
    return old ? [old] : [];
  };
  physics.welds.confineTo(keys, () => {
    placer.rewrite(keys, () => revisions.flatMap(rewrite));
    const lost = revisions.filter(
      ({ key, entry }) => entry?.op === "place" && !instances.withId(key),
    );
    placer.placeAfresh(lost.map(({ key }) => key));
    for (const [index, key] of keys.entries()) {
      const instance = instances.withId(key);
      if (instance?.logic && !isSame(instance.kv, keyvaluesBefore[index])) logic.restart(instance);
    }
  });
}

export function placeAllAfresh({ physics, placer }: WorldState, keys: readonly string[]): void {
  physics.welds.confineTo(keys, () => placer.placeAfresh(keys));
}
