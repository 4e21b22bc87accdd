import type { Catalogue } from "../../packages/catalogue/catalogue.ts";
import { earshotM } from "../../runtime/frames/earshot.ts";
import { type Effect, formOf, isLabelledById } from "../wire/state/forms.ts";
import type { Label } from "../wire/state/outlines.ts";

/** A camera can be this far from its player. */
const CAMERA_M = 20;

/** The lock's id table, by id. */
export class IdTable {
  readonly #catalogue: Catalogue;
  readonly #indices: Map<string, number>;

  constructor(catalogue: Catalogue) {
    this.#catalogue = catalogue;
    this.#indices = new Map(catalogue.ids.map((id, index) => [id, index]));
  }

  indexOf(id: string): number | undefined {
    return this.#indices.get(id);
  }

  labelOf(effect: Effect): Label {
    const form = formOf(effect.kind);
    const text = form.label && (effect as Partial<Record<string, unknown>>)[form.label];
    if (typeof text !== "string") return null;
    return isLabelledById(form) ? (this.indexOf(text) ?? null) : text;
  }

  /** How far from a player that sound may be, and still be heard. */
  earshotM(id: string): number {
    const document = this.#catalogue.get(id, "sound");
    return document ? earshotM(document) + CAMERA_M : 0;
  }
}
