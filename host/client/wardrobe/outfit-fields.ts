import { MAX_WORN_ITEMS, type Slot } from "../../../kernel/formats/anatomy.ts";
import type { WornItem } from "../../looks/look.ts";
import { SLOT_DEFAULTS, type Wear } from "../../looks/wardrobe.ts";
import { el, fill, toggle } from "../ui/dom.ts";
import { chooser, type FittingRoom, titleOf } from "./fitting-room.ts";
import { tintFields } from "./tint-fields.ts";

const SLOT_TITLES: Record<Exclude<Slot, "accessory">, string> = {
  hair: "Hair",
  hat: "Hat",
  face: "Eyewear",
  top_inner: "Top",
  top_outer: "Coat",
  hands: "Hands",
  legs: "Legs",
  feet: "Feet",
  back: "Bag",
};

/** A slot, or one accessory: somewhere that at most one of `choices` is worn. */
class Hanger {
  readonly details = el("div", "wear-details");
  readonly #room: FittingRoom;
  readonly #label: string;
  readonly #choices: Wear[];

  constructor(room: FittingRoom, label: string, choices: Wear[]) {
    this.#room = room;
    this.#label = label;
    this.#choices = choices;
    this.#showDetails();
  }

  get item(): WornItem | undefined {
    const fallback = SLOT_DEFAULTS[this.#choices[0].slot];
    const own = this.#room.look.outfit.items.find((item) => this.#wearOf(item));
    return own ?? (fallback === undefined ? undefined : { wear: fallback });
  }

  /** Hair keeps its colour. False if the outfit has no room for it. */
  choose(id: string | undefined): boolean {
    const wear = this.#choices.find((one) => one.id === id);
    const tints = wear?.slot === "hair" ? this.item?.tints : undefined;
    const hasRoom = this.#put(wear && { wear: wear.id, tints });
    this.#showDetails();
    return hasRoom;
  }

  #wearOf(item: WornItem | undefined): Wear | undefined {
    return this.#choices.find(({ id }) => id === item?.wear);
  }

  /** Items from other worlds' mods stay behind the rest, for as long as there is room. */
  #put(item: WornItem | undefined): boolean {
    const { look, garments } = this.#room;
    const all = [item ?? [], look.outfit.items.filter((other) => !this.#wearOf(other))].flat();
    const known = all.filter(({ wear }) => garments.wardrobe.wear.has(wear));
    if (known.length > MAX_WORN_ITEMS) return false;
    const items = [...new Set([...known, ...all])].slice(0, MAX_WORN_ITEMS);
    this.#room.wear({ ...look, outfit: { items } });
    return true;
  }

  #showDetails(): void {
    const { item } = this;
    const wear = this.#wearOf(item);
    if (!item || !wear) {
      fill(this.details);
      return;
    }
    const { garments } = this.#room;
    const change = (part: Partial<WornItem>): boolean =>
      this.#put({ ...item, ...this.item, ...part });
    const patterns = [...garments.wardrobe.patterns.keys()];
    const choice = { chosen: item.pattern, none: "Plain" };
    fill(
      this.details,
      wear.pattern &&
        chooser(`${this.#label} pattern`, patterns, choice, (pattern) => change({ pattern })),
      ...tintFields(this.#label, wear, garments, item.tints ?? [], (tints) => change({ tints })),
    );
  }
}

function slotRow(room: FittingRoom, label: string, choices: Wear[]): HTMLElement {
  const hanger = new Hanger(room, label, choices);
  const ids = choices.map(({ id }) => id);
  const none = SLOT_DEFAULTS[choices[0].slot] === undefined && "None";
  const select = chooser(label, ids, { chosen: hanger.item?.wear, none }, (id) => {
    if (!hanger.choose(id)) select.value = hanger.item?.wear ?? "";
  });
  return el("div", "wear-row", el("label", "", label, select), hanger.details);
}

function accessoryRow(room: FittingRoom, wear: Wear): HTMLElement {
  const label = titleOf(wear.id);
  const hanger = new Hanger(room, label, [wear]);
  const input = toggle(label, hanger.item !== undefined, (isOn) => {
    if (!hanger.choose(isOn ? wear.id : undefined)) input.checked = !isOn;
  });
  return el("div", "wear-row", el("label", "", label, input), hanger.details);
}

export function outfitFields(room: FittingRoom): HTMLElement[] {
  const all = [...room.garments.wardrobe.wear.values()];
  const inSlot = (wanted: string): Wear[] => all.filter(({ slot }) => slot === wanted);
  const stocked = Object.entries(SLOT_TITLES).filter(([slot]) => inSlot(slot).length > 0);
  return [
    el("h2", "", "Clothes"),
    ...stocked.map(([slot, label]) => slotRow(room, label, inSlot(slot))),
    ...inSlot("accessory").map((wear) => accessoryRow(room, wear)),
    el("p", "muted", `You can wear ${MAX_WORN_ITEMS} things at once.`),
  ];
}
