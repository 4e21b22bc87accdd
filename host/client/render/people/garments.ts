// A world's wear and patterns, read before play and held to the limits on a mod's models.
import {
  Box3,
  DoubleSide,
  type Material,
  MeshStandardMaterial,
  type MeshStandardMaterialParameters,
  Vector3,
} from "three";
import { groupBy } from "../../../../kernel/collections/lists-by-key.ts";
import { withCommas } from "../../../../kernel/formats/figures.ts";
import { type Pattern, Wardrobe, type Wear } from "../../../looks/wardrobe.ts";
import type { Library } from "../assets/library.ts";
import type { ModelPiece } from "../assets/model.ts";
import { nameOf } from "../assets/tame-material.ts";
import { CLASS_MODEL, WEAR } from "../limits.ts";
import { join, trianglesOf } from "../looks/bake.ts";
import { holdFor } from "./rigging.ts";
import { type Dye, Swatch } from "./swatch.ts";

/** So that nobody can wear a wall. */
const ROOM = new Box3(
  new Vector3(-WEAR.sideM, -0.05, -WEAR.sideM),
  new Vector3(WEAR.sideM, WEAR.topM, WEAR.sideM),
);

function cloth(more: MeshStandardMaterialParameters = {}): Material {
  return new MeshStandardMaterial({
    roughness: 0.8,
    vertexColors: true,
    userData: { isKeptDry: true },
    ...more,
  });
}

function faultIn(pieces: ModelPiece[]): string | undefined {
  const total = (count: (piece: ModelPiece) => number): number =>
    pieces.reduce((sum, piece) => sum + count(piece), 0);
  const sizes = {
    triangles: total(({ geometry }) => trianglesOf(geometry)),
    vertices: total(({ geometry }) => geometry.attributes.position.count),
    materials: new Set(pieces.map(({ material }) => material)).size,
  };
  if (sizes.triangles === 0) return "has no mesh";
  for (const noun of ["triangles", "vertices", "materials"] as const) {
    if (sizes[noun] > WEAR[noun])
      return `has ${withCommas(sizes[noun])} ${noun}, and wear may have ${withCommas(WEAR[noun])}`;
  }
  const boxes = pieces.map(({ geometry, matrix }) =>
    geometry.boundingBox?.clone().applyMatrix4(matrix),
  );
  if (boxes.every((box) => box && ROOM.containsBox(box))) return undefined;
  return `is not round the mannequin, within ${WEAR.sideM} m of its middle and under ${WEAR.topM} m`;
}

export class Garments {
  /** Only what has been read, and can be drawn. */
  readonly wardrobe = new Wardrobe([]);
  /** All that has no texture shares this, and so a draw call. */
  readonly plain = cloth();
  readonly #levels = new Map<string, Swatch[][]>();
  readonly #patterns = new Map<string, Material>();
  readonly #materials = new Map<string, Material>();

  steps(library: Library): (() => Promise<void>)[] {
    const { wear, patterns } = new Wardrobe(library.content.documents.values());
    return [
      ...[...wear.values()].map((one) => () => this.#readWear(library, one)),
      ...[...patterns.values()].map((one) => () => this.#readPattern(library, one)),
    ];
  }

  /** The last level of detail serves at any distance, so that nobody is undressed by it. */
  swatchesOf({ id, lods }: Wear, distanceM: number): Swatch[] {
    const level = lods.findIndex(({ maxDist }) => distanceM <= maxDist);
    return this.#levels.get(id)?.at(level) ?? [];
  }

  patterned(id: string | undefined): Material | undefined {
    return this.#patterns.get(id ?? "");
  }

  async #readWear(library: Library, wear: Wear): Promise<void> {
    const levels: Swatch[][] = [];
    for (const { mesh, node } of wear.lods) {
      const model = await library.model(wear.id, mesh, CLASS_MODEL);
      if (!model) return;
      const pieces = model.pieces.filter(
        (piece) => node === undefined || piece.node.names.includes(node),
      );
      const fault = faultIn(pieces);
      if (fault) {
        const place = node === undefined ? mesh : `the node "${node}" of ${mesh}`;
        library.report(wear.id, `${place} ${fault}.`);
      }
      if (fault || !library.affords(wear.id, pieces)) return;
      const groups = [...groupBy(pieces, ({ material }) => material)];
      levels.push(
        groups.map(
          ([material, group]) => new Swatch(join(group), holdFor(wear.slot), this.#dyeOf(material)),
        ),
      );
    }
    this.#levels.set(wear.id, levels);
    this.wardrobe.wear.set(wear.id, wear);
  }

  async #readPattern(library: Library, pattern: Pattern): Promise<void> {
    const map = await library.colourTexture(pattern.id, pattern.albedo);
    map.repeat.setScalar(1 / pattern.scaleM);
    this.#patterns.set(pattern.id, cloth({ map }));
    this.wardrobe.patterns.set(pattern.id, pattern);
  }

  #dyeOf(source: Material): Dye {
    const { color, map, side, alphaTest } = source as MeshStandardMaterial;
    const name = nameOf(source);
    const channel = /^tint-([123])\b/.exec(name)?.[1];
    const takes = name === "skin" ? name : channel === undefined ? undefined : Number(channel) - 1;
    if (!map && side !== DoubleSide) return { colour: color, takes };
    const key = [map?.uuid, side, alphaTest].join();
    const material = this.#materials.get(key) ?? cloth({ map, side, alphaTest });
    this.#materials.set(key, material);
    return { colour: color, takes, material };
  }
}
