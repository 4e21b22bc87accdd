// People who build in the world. To the kernel each is a mod with no code, so ownership, wiring's
// scope and queue, ceilings, billing and blame all hold for a builder exactly as they do for a mod.
import { DEFAULT_CEILINGS } from "../formats/limits.ts";
import { builderId } from "../formats/names.ts";
import { type Fields, flag, listOf, optional, text, whole } from "../formats/shapes.ts";
import { Mod } from "../mod/mod.ts";
import type { WorldState } from "../state/world-state.ts";

export const MAX_BUILDERS = 64;
export const MAX_BUDDIES = 64;
/** One builder's entries in the canonical layer, which are on top of a mod's usual ceiling. */
export const MAX_ACCEPTED = 10_000;

/** Plain data, and never changed. */
export interface Builder {
  /** Its mod's id, from `builderId`. */
  id: string;
  account: string;
  name: string;
  /** The accounts that may change its work. */
  buddies: string[];
  ioPerTick: number;
  /** Its layer is up for review. */
  isProposing?: boolean;
}

export const BUILDER_FIELDS: Fields<Builder> = {
  id: text(),
  account: text(),
  name: text(),
  buddies: listOf(text(), MAX_BUDDIES),
  ioPerTick: whole(1, DEFAULT_CEILINGS.ioPerTick),
  isProposing: optional(flag),
};

export class Builders {
  /** In the order that they first built, which is their mods' order after the loaded ones. */
  readonly all: Builder[] = [];
  readonly #state: WorldState;

  constructor(state: WorldState) {
    this.#state = state;
  }

  /** Changes a builder, or enrols the next one. False if its id is neither. */
  set(builder: Builder): boolean {
    const { mods, switchboard, seed, tick } = this.#state;
    const { id } = builder;
    const index = this.all.findIndex((one) => one.id === id);
    if (index >= 0) this.all[index] = builder;
    else {
      const isNext = this.all.length < MAX_BUILDERS && id === builderId(this.all.length);
      if (!isNext || mods.find(id)) return false;
      const limits = {
        ...DEFAULT_CEILINGS,
        placements: DEFAULT_CEILINGS.placements + MAX_ACCEPTED,
      };
      const definition = { id, dependencies: [], capabilities: [], provides: [], limits };
      const mod = new Mod(definition, seed, mods.nextHandle);
      mod.joinedTick = tick;
      mods.add(id, mod);
      switchboard.addQueue(mod);
      this.all.push(builder);
    }
    mods.named(id).limits.ioPerTick = builder.ioPerTick;
    return true;
  }
}
