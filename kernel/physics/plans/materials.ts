import type { Part, PhysmatDocument, SurfmatDocument } from "../../formats/documents.ts";
import type { Documents } from "../../vocabulary/documents.ts";
import { ABSENT } from "../../vocabulary/types.ts";

type Used = "densityKgM3" | "friction" | "restitution" | "sounds" | "particle" | "decal";

export interface Material extends Pick<PhysmatDocument, Used> {
  /** Its document's handle in the catalogue. */
  handle: number;
}

/** For a collider that names none. */
export const PLAIN_MATERIAL: Material = {
  handle: ABSENT,
  densityKgM3: 1000,
  friction: 0.6,
  restitution: 0.1,
};

export class Materials {
  readonly #documents: Documents;
  readonly #known = new Map<string, Material>();

  constructor(documents: Documents) {
    this.#documents = documents;
  }

  /** Its own, or else its surface's. */
  of({ physmat, surf }: Pick<Part, "physmat" | "surf">): Material {
    const surface = this.#documents.find(surf ?? "")?.resolve() as SurfmatDocument | undefined;
    const document = this.#documents.find(physmat ?? surface?.physmat ?? "");
    if (!document) return PLAIN_MATERIAL;
    const { id, handle } = document;
    const material = this.#known.get(id) ?? { ...(document.resolve() as PhysmatDocument), handle };
    this.#known.set(id, material);
    return material;
  }
}
