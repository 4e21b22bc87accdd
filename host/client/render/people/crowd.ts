// Every figure in sight, joined into one skinned mesh for each material. They are joined again only
// when someone comes, goes or changes, so a frame sends nothing to the card but bones.
import {
  type BufferGeometry,
  Group,
  type Material,
  Matrix4,
  Skeleton,
  SkinnedMesh,
  Sphere,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { groupBy } from "../../../../kernel/collections/lists-by-key.ts";
import { WEAR } from "../limits.ts";
import type { Costume } from "./costume.ts";
import type { Figure } from "./figure.ts";

export interface Appearance {
  figure: Figure;
  costume: Costume;
  /** Only their shadow is drawn. They must come last. */
  isUnseen?: boolean;
}

interface Piece {
  geometry: BufferGeometry;
  material: Material;
  firstBone: number;
  isUnseen: boolean | undefined;
}

function meshOf(pieces: Piece[], material: Material, skeleton: Skeleton): SkinnedMesh {
  const geometry = mergeGeometries(pieces.map((piece) => piece.geometry));
  const bones = geometry.attributes.skinIndex.array;
  let [at, seenCorners] = [0, 0];
  for (const { geometry: own, firstBone, isUnseen } of pieces) {
    for (const end = at + own.attributes.skinIndex.array.length; at < end; at++)
      bones[at] += firstBone;
    if (!isUnseen) seenCorners += own.index?.count ?? 0;
  }
  geometry.setDrawRange(0, seenCorners);
  const mesh = new SkinnedMesh(geometry, material);
  mesh.bind(skeleton, new Matrix4());
  // Or three.js would pose every vertex to find one.
  mesh.boundingSphere = new Sphere();
  mesh.frustumCulled = false;
  mesh.castShadow = true;
  mesh.receiveShadow = true;
  mesh.onBeforeShadow = () => geometry.setDrawRange(0, Infinity);
  mesh.onAfterShadow = () => geometry.setDrawRange(0, seenCorners);
  return mesh;
}

export class Crowd {
  readonly group = new Group();
  #shown: Appearance[] = [];
  #skeleton: Skeleton | undefined;

  /** Past the limit on materials, the rest are drawn in `plain`. */
  show(appearances: Appearance[], plain: Material): void {
    const isSame = ({ costume, isUnseen }: Appearance, at: number): boolean =>
      costume === this.#shown[at].costume && isUnseen === this.#shown[at].isUnseen;
    if (appearances.length === this.#shown.length && appearances.every(isSame)) return;
    this.#shown = appearances;
    for (const mesh of this.group.children) (mesh as SkinnedMesh).geometry.dispose();
    this.group.clear();
    this.#skeleton?.dispose();

    const figures = appearances.map(({ figure }) => figure);
    const skeleton = new Skeleton(
      figures.flatMap(({ bones }) => bones),
      figures.flatMap(({ inverses }) => inverses),
    );
    this.#skeleton = skeleton;
    const pieces = appearances.flatMap(({ figure, costume, isUnseen }, rank) =>
      costume.map((piece) => ({ ...piece, isUnseen, firstBone: rank * figure.bones.length })),
    );
    const allowed = [...new Set([plain, ...pieces.map(({ material }) => material)])].slice(
      0,
      WEAR.calls,
    );
    const byMaterial = groupBy(pieces, ({ material }) =>
      allowed.includes(material) ? material : plain,
    );
    for (const [material, group] of byMaterial) this.group.add(meshOf(group, material, skeleton));
  }
}
