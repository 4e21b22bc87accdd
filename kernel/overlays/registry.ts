import type { BaseDocument, RegistryAlias, RegistryEntry } from "../formats/documents.ts";
import { add, type Vec3 } from "../space/pose.ts";

/** Where a registry id leads today. */
export interface Anchor {
  entry: RegistryEntry;
  /** The entry's position in the base's list. */
  index: number;
  /** How far the anchor has moved since the id was current. */
  moved: Vec3;
}

export interface LostAnchor {
  reason: string;
  /** Ids that it might move to. */
  suggest: string[];
}

/** The piece of a split that has the largest share, if one does. */
function heirOf({ new: successors, weights = [] }: RegistryAlias): string | undefined {
  if (successors.length <= 1) return successors[0];
  const largest = Math.max(...weights);
  const heirs = successors.filter((_, index) => weights[index] === largest);
  return heirs.length === 1 ? heirs[0] : undefined;
}

/** A base world's buildings and places, under their current ids and their retired ones. */
export class BaseRegistry {
  readonly #entries: Map<string, Omit<Anchor, "moved">>;
  readonly #aliases: Map<string, RegistryAlias>;
  readonly #followed = new Map<string, Anchor | LostAnchor>();

  constructor({ registry = [], aliases = [] }: Pick<BaseDocument, "registry" | "aliases">) {
    this.#entries = new Map(registry.map((entry, index) => [entry.id, { entry, index }]));
    this.#aliases = new Map(aliases.map((alias) => [alias.old, alias]));
  }

  /** Follows aliases from id to id. Each is followed once, however many placements use it. */
  resolve(id: string): Anchor | LostAnchor {
    const chain: RegistryAlias[] = [];
    let current = id;
    let end = this.#endAt(current);
    for (; !end; end = this.#endAt(current)) {
      const alias = this.#aliases.get(current) as RegistryAlias;
      chain.push(alias);
      // Stands until the chain ends, so that one that leads back here stops.
      this.#followed.set(current, { reason: `the aliases of ${current} form a loop`, suggest: [] });
      current = heirOf(alias) as string;
    }
    for (const { old, xform: [eastM, southM] = [0, 0] } of chain.reverse()) {
      if ("entry" in end) end = { ...end, moved: add(end.moved, [eastM, 0, southM]) };
      this.#followed.set(old, end);
    }
    return end;
  }

  find(id: string): Anchor | undefined {
    const anchor = this.resolve(id);
    return "entry" in anchor ? anchor : undefined;
  }

  /** Undefined if the id has an alias that is yet to be followed. */
  #endAt(id: string): Anchor | LostAnchor | undefined {
    const listed = this.#entries.get(id);
    if (listed) return { ...listed, moved: [0, 0, 0] };
    const alias = this.#aliases.get(id);
    if (!alias) return { reason: `the base world has no ${id}`, suggest: [] };
    if (alias.new.length === 0) return { reason: `${id} has been demolished`, suggest: [] };
    if (heirOf(alias) !== undefined) return this.#followed.get(id);
    return { reason: `${id} was split, and no piece is the largest`, suggest: alias.new };
  }
}
