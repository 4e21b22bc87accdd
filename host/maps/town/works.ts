import type { RegistryEntry } from "../../../kernel/formats/documents.ts";
import { Dice } from "../dice.ts";
import { Nursery } from "../features/greenery.ts";
import { MapDraft } from "../map-draft.ts";
import { type Frame, toMillimetres, toWorld } from "../mesh/frame.ts";
import type { Span } from "../mesh/pen.ts";
import { rectangle } from "../mesh/shapes.ts";
import { Lettering } from "./lettering.ts";
import { gridId, middleOf } from "./plan.ts";

interface Building extends Partial<Pick<RegistryEntry, "id" | "name" | "leasable">> {
  x: Span;
  z: Span;
  heightM: number;
}

/** The town as it is being built, and what its parts share. */
export class Works extends MapDraft {
  readonly trees = new Nursery(this);
  readonly lettering = new Lettering();
  readonly #seed: number;

  constructor(seed: number) {
    super();
    this.#seed = seed;
  }

  dice(...name: (string | number)[]): Dice {
    return new Dice(this.#seed, ...name);
  }

  /** Gives the building's id. Its anchor is the middle of the foot of its front wall. */
  register(frame: Frame, { x, z, heightM, ...about }: Building): string {
    const [east, y, south] = toMillimetres(toWorld(frame, [middleOf(x), 0, z[1]]));
    const id = about.id ?? gridId("B", east, south);
    const footprint = rectangle(x, z).map(([along, out]): [number, number] => {
      const corner = toMillimetres(toWorld(frame, [along, 0, out]));
      return [corner[0], corner[2]];
    });
    const position: [number, number, number] = [east, y, south];
    this.registry.push({ id, kind: "building", position, ...about, footprint, heightM });
    return id;
  }
}
