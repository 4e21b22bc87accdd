// Materials that come from documents, not from models.
import { Color, type Material, MeshStandardMaterial, type Texture, Vector2 } from "three";
import type { PhysmatDocument, SurfmatDocument } from "../../../../kernel/formats/documents.ts";
import { documentOf } from "../assets/content-lookup.ts";
import { chequer } from "../assets/images.ts";
import type { Library } from "../assets/library.ts";
import { nameMaterial } from "../assets/tame-material.ts";
import { pickBy } from "../noise.ts";
import { PAINT } from "./finish.ts";

interface Finish {
  color: number;
  roughness: number;
  metalness?: number;
  opacity?: number;
}

const PLASTICS = [0xc8402f, 0xe08a1e, 0xe3c134, 0x3d8f4e, 0x2a8f9c, 0x2f62b5, 0x7a4bab];
const BRICK_DENSITY_LIMIT = 2100;

/** A physical material has no colour, but how it fails says much of what it is. */
export function finishOf(physmat: PhysmatDocument | undefined, owner: string): Finish {
  switch (physmat?.fail) {
    case "splinter":
      return { color: 0xa67c4e, roughness: 0.75 };
    case "bend":
      return { color: 0x9aa1a8, roughness: 0.4, metalness: 0.85 };
    case "shatter":
      return { color: 0xb5d4d8, roughness: 0.08, opacity: 0.4 };
    case "crumble":
      return {
        color: physmat.densityKgM3 < BRICK_DENSITY_LIMIT ? 0x96553f : 0x8f8d86,
        roughness: 0.92,
      };
    case "none":
      return { color: 0x2b2b2d, roughness: 0.85 };
    default:
      return { color: pickBy(owner, PLASTICS), roughness: 0.42 };
  }
}

export class Surfaces {
  readonly placeholder = new MeshStandardMaterial({
    map: chequer(),
    userData: { projected: true },
  });
  readonly #library: Library;
  readonly #plain = new Map<number, Material>();
  readonly #textured = new Map<string, Promise<Material>>();

  constructor(library: Library) {
    this.#library = library;
    this.placeholder.map?.repeat.set(2, 2);
  }

  /** `owner` chooses among the colours of a material that comes in many. */
  plain(physmat: string | undefined, owner: string): Material {
    const finish = finishOf(documentOf(this.#library.content, physmat, "physmat"), owner);
    const material =
      this.#plain.get(finish.color) ??
      new MeshStandardMaterial({ ...finish, transparent: finish.opacity !== undefined });
    nameMaterial(material, PAINT);
    this.#plain.set(finish.color, material);
    return material;
  }

  /** For a mesh with no texture coordinates of its own, `hasUvs` is false. */
  async textured(id: string | undefined, hasUvs: boolean): Promise<Material | undefined> {
    const surface = documentOf(this.#library.content, id, "surfmat");
    if (!surface) return undefined;
    const projected = surface.triplanar === true || !hasUvs;
    const key = `${id} ${projected}`;
    if (!this.#textured.has(key)) this.#textured.set(key, this.#load(surface, projected));
    return this.#textured.get(key);
  }

  async #load(surface: SurfmatDocument, projected: boolean): Promise<Material> {
    const { id, albedo, normal, orm, tint = [1, 1, 1], scaleM = 1 } = surface;
    const data = async (path: string | undefined): Promise<Texture | null> =>
      path === undefined ? null : this.#library.dataTexture(id, path);
    const maps = [
      await this.#library.colourTexture(id, albedo),
      await data(normal),
      await data(orm),
    ];
    if (projected) for (const texture of maps) texture?.repeat.setScalar(1 / scaleM);
    const [map, normalMap, packed] = maps;
    return new MeshStandardMaterial({
      color: new Color(...tint),
      map,
      normalMap,
      // As in glTF, images start at the top.
      normalScale: new Vector2(1, -1),
      aoMap: packed,
      roughnessMap: packed,
      metalnessMap: packed,
      roughness: packed ? 1 : 0.85,
      metalness: packed ? 1 : 0,
      userData: { projected },
    });
  }
}
