// What can be worn in one world, and the rules that an outfit must keep.
import { MAX_WORN_ITEMS, type Slot } from "../../kernel/formats/anatomy.ts";
import type { DocumentOf } from "../../kernel/formats/documents.ts";
import type { Look, WornItem } from "./look.ts";

export type Wear = DocumentOf<"wear">;
export type Pattern = DocumentOf<"pattern">;

/** These slots are never empty. */
export const SLOT_DEFAULTS: Partial<Record<Slot, string>> = {
  hair: "core:wear/short-hair",
  top_inner: "core:wear/t-shirt",
  legs: "core:wear/trousers",
  feet: "core:wear/trainers",
};

export interface Fitting {
  look: Look;
  /** A sentence for each thing that was left off. */
  faults: string[];
}

export class Wardrobe {
  /** By id. */
  readonly wear = new Map<string, Wear>();
  readonly patterns = new Map<string, Pattern>();

  /** Documents of other kinds are passed over. */
  constructor(documents: Iterable<{ kind: string; id: string }>) {
    for (const document of documents) {
      if (document.kind === "wear") this.wear.set(document.id, document as Wear);
      if (document.kind === "pattern") this.patterns.set(document.id, document as Pattern);
    }
  }

  /** As much of a look as can be worn here. Of two items for one slot, the first stays. */
  fit({ body, outfit }: Look): Fitting {
    const faults: string[] = [];
    const items: WornItem[] = [];
    const taken = new Set<Slot>();
    for (const item of outfit.items.slice(0, MAX_WORN_ITEMS)) {
      const wear = this.wear.get(item.wear);
      if (!wear) faults.push(`${item.wear} cannot be worn in this world.`);
      else if (taken.has(wear.slot)) faults.push(`${wear.id} is a second item for ${wear.slot}.`);
      else {
        if (wear.slot !== "accessory") taken.add(wear.slot);
        items.push(this.#trim(item, wear, faults));
      }
    }
    return { look: { body, outfit: { items } }, faults };
  }

  /** What is seen of a look: its items, and defaults for empty slots, less what is occluded. */
  shown(look: Look): { wear: Wear; item: WornItem }[] {
    const dressed = (item: WornItem): { wear: Wear; item: WornItem }[] => {
      const wear = this.wear.get(item.wear);
      return wear ? [{ wear, item }] : [];
    };
    const own = this.fit(look).look.outfit.items.flatMap(dressed);
    const defaults = Object.entries(SLOT_DEFAULTS)
      .filter(([slot]) => !own.some(({ wear }) => wear.slot === slot))
      .flatMap(([, wear]) => dressed({ wear }));
    // From the outside in, so that two items which occlude each other do not both vanish.
    const outermostFirst = [...own, ...defaults].sort((a, b) => b.wear.layer - a.wear.layer);
    const occluded = new Set<Slot>();
    return outermostFirst.filter(({ wear }) => {
      if (occluded.has(wear.slot)) return false;
      for (const slot of wear.occludes ?? []) occluded.add(slot);
      return true;
    });
  }

  #trim({ tints = [], pattern }: WornItem, wear: Wear, faults: string[]): WornItem {
    const item: WornItem = { wear: wear.id };
    const channels = wear.tints ?? 0;
    if (tints.length > channels) faults.push(`${wear.id} has no tint ${channels + 1}.`);
    if (tints.length > 0 && channels > 0) item.tints = tints.slice(0, channels);
    if (pattern === undefined) return item;
    if (!wear.pattern) faults.push(`${wear.id} takes no pattern.`);
    else if (this.patterns.has(pattern)) item.pattern = pattern;
    else faults.push(`${pattern} is not a pattern in this world.`);
    return item;
  }
}
