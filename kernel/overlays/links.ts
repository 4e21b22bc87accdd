// The `link` entries that are in force, ready for mods to read.
import type { WorldState } from "../state/world-state.ts";
import type { LayerStack } from "./layer-stack.ts";

export interface LinkEnd {
  iid: string;
  /** A position in its class's `systems.power.ports`. */
  port: number;
}

export interface AuthorsLinks {
  /** In merge order. An end may have been removed, or never have been placed. */
  links: [LinkEnd, LinkEnd][];
  /** It depends on the entries alone, so a restored world has the same. */
  stamp: number;
}

const listed = new WeakMap<LayerStack, { version: number; byAuthor: Map<string, AuthorsLinks> }>();

function endOf({ layers, physics }: WorldState, iid: string, port: string | undefined): LinkEnd {
  const entry = layers.instance(iid)?.entry;
  const document = entry?.op === "place" ? physics.blueprints.documentOf(entry.class) : undefined;
  const ports = document?.systems?.power?.ports ?? [];
  return { iid, port: port === undefined ? 0 : Math.max(0, ports.indexOf(port)) };
}

export function linksByAuthor(state: WorldState): ReadonlyMap<string, AuthorsLinks> {
  const { layers } = state;
  const version = layers.linksVersion;
  const known = listed.get(layers);
  if (known?.version === version) return known.byAuthor;

  const byAuthor = new Map<string, AuthorsLinks>();
  for (const change of layers.joins) {
    const { entry, author, serial } = change;
    if (entry.op !== "link" || layers.instance(entry.iid)?.origin !== change) continue;
    const own = byAuthor.get(author) ?? { links: [], stamp: 0 };
    own.links.push([endOf(state, entry.a, entry.portA), endOf(state, entry.b, entry.portB)]);
    own.stamp = Math.imul(own.stamp + serial + 1, 0x9e37_79b1);
    byAuthor.set(author, own);
  }
  listed.set(layers, { version, byAuthor });
  return byAuthor;
}
