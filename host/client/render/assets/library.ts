import { SRGBColorSpace, type Texture } from "three";
import { withCommas } from "../../../../kernel/formats/figures.ts";
import { namespaceOf } from "../../../../kernel/formats/names.ts";
import type { WorldContent } from "../../../runtime/frames/frame.ts";
import { Allowance } from "../allowance.ts";
import { MOD_MODEL_NUMBERS, MOD_VERTICES, type ModelLimits } from "../limits.ts";
import { BadAsset, type Report, reasonOf } from "../problems.ts";
import { assetBytes, assetKey } from "./content-lookup.ts";
import { GltfFile } from "./gltf-file.ts";
import { Images } from "./images.ts";
import { type Model, type Piece, readModel } from "./model.ts";

/** A world's models and images, each read once and held to its mod's limits. Nothing here throws. */
export class Library {
  readonly content: WorldContent;
  readonly report: Report;
  readonly images: Images;
  readonly #models = new Map<ModelLimits, Map<string, Promise<Model | undefined>>>();
  readonly #numbers = new Allowance(MOD_MODEL_NUMBERS);
  readonly #vertices = new Allowance(MOD_VERTICES);

  constructor(content: WorldContent, report: Report) {
    this.content = content;
    this.report = report;
    this.images = new Images(report);
  }

  /** A file that the document `id` names. Undefined, with a report, if it cannot be drawn. */
  model(id: string, path: string, limits: ModelLimits): Promise<Model | undefined> {
    const key = assetKey(id, path);
    const models = this.#models.get(limits) ?? new Map();
    this.#models.set(limits, models);
    if (!models.has(key)) models.set(key, this.#read(key, limits));
    return models.get(key);
  }

  /** For an image of numbers, such as a normal map. */
  dataTexture(id: string, path: string): Promise<Texture> {
    const key = assetKey(id, path);
    return this.images.texture(key, () => assetBytes(this.content, key));
  }

  async colourTexture(id: string, path: string): Promise<Texture> {
    const texture = await this.dataTexture(id, path);
    texture.colorSpace = SRGBColorSpace;
    return texture;
  }

  /** Whether the mod of `id` has room for a copy of these. If so, it is charged for one. */
  affords(id: string, pieces: readonly Pick<Piece, "geometry">[]): boolean {
    let vertices = 0;
    for (const { geometry } of pieces) {
      vertices += Math.max(geometry.attributes.position.count, geometry.index?.count ?? 0);
    }
    if (this.#vertices.take(namespaceOf(id), vertices)) return true;
    this.report(id, `the mod's meshes pass ${withCommas(MOD_VERTICES / 3)} triangles in all.`);
    return false;
  }

  async #read(key: string, limits: ModelLimits): Promise<Model | undefined> {
    const charge = (numbers: number): void => {
      if (this.#numbers.take(namespaceOf(key), numbers)) return;
      throw new BadAsset(`the mod's models hold over ${withCommas(MOD_MODEL_NUMBERS)} numbers.`);
    };
    try {
      return await readModel(new GltfFile(this.content, key), limits, this.images, charge);
    } catch (error) {
      this.report(key, reasonOf(error));
      return undefined;
    }
  }
}
