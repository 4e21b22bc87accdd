// From a class to the shapes that are drawn for it.
import { Box3, type Material, type Matrix4, Quaternion, Vector3 } from "three";
import type { ClassDocument, Part } from "../../../../kernel/formats/documents.ts";
import { namespaceOf } from "../../../../kernel/formats/names.ts";
import { authorOf } from "../assets/content-lookup.ts";
import type { Library } from "../assets/library.ts";
import type { Model, Piece } from "../assets/model.ts";
import { CLASS_MODEL } from "../limits.ts";
import { bake, type Shape, trianglesOf } from "./bake.ts";
import { poseMatrix, primitiveOf } from "./primitives.ts";
import type { Surfaces } from "./surfaces.ts";

export interface Level {
  maxDistM: number;
  /** By part, in the class's frame. A class without parts has one entry. */
  shapes: Shape[][];
  triangles: number;
  /** The number of shapes. */
  calls: number;
}

export interface Look {
  source: ClassDocument;
  mod: string;
  /** Nearest first. */
  levels: Level[];
  /** Each part's own frame at rest, in the class's. */
  partFrames: Matrix4[];
  /** About the class's origin. */
  radiusM: number;
  /** Of the nearest level, at rest. */
  bounds: Box3;
}

interface Lod {
  /** The class whose mod has the file. */
  author: string;
  mesh: string;
  node?: string;
  maxDist: number;
}

/** With no `maxDist` to go by, a thing is drawn until it is about two pixels wide. */
const SIGHT_PER_RADIUS = 600;

function withoutScale(matrix: Matrix4 | undefined): Matrix4 {
  const [position, rotation] = [new Vector3(), new Quaternion()];
  matrix?.decompose(position, rotation, new Vector3());
  return poseMatrix(position.toArray(), rotation.toArray());
}

function levelOf(piecesByPart: Piece[][], maxDistM: number): Level {
  const shapes = piecesByPart.map(bake);
  const triangles = shapes.flat().reduce((sum, { geometry }) => sum + trianglesOf(geometry), 0);
  return { maxDistM, shapes, triangles, calls: shapes.flat().length };
}

function radiusOf(levels: Level[]): number {
  let radiusM = 0;
  for (const { geometry } of levels.flatMap(({ shapes }) => shapes.flat())) {
    geometry.computeBoundingSphere();
    const sphere = geometry.boundingSphere;
    if (sphere) radiusM = Math.max(radiusM, sphere.center.length() + sphere.radius);
  }
  return radiusM;
}

function boundsOf(level: Level | undefined): Box3 {
  const bounds = new Box3();
  for (const { geometry } of level?.shapes.flat() ?? []) {
    geometry.computeBoundingBox();
    if (geometry.boundingBox) bounds.union(geometry.boundingBox);
  }
  return bounds;
}

export class LookBuilder {
  readonly #library: Library;
  readonly #surfaces: Surfaces;
  readonly #source: ClassDocument;
  readonly #variant: string | undefined;
  readonly #parts: Part[];
  #partFrames: Matrix4[] = [];

  constructor(library: Library, surfaces: Surfaces, source: ClassDocument, variant?: string) {
    this.#library = library;
    this.#surfaces = surfaces;
    this.#source = source;
    this.#variant = variant;
    this.#parts = source.parts ?? [];
  }

  async build(): Promise<Look> {
    const lods = this.#lods();
    const models = await Promise.all(
      lods.map(({ author, mesh }) => this.#library.model(author, mesh, CLASS_MODEL)),
    );
    this.#partFrames = this.#parts.map(({ node }) =>
      withoutScale(models[0]?.nodes.find(({ names }) => names[0] === node)?.matrix),
    );
    const levels: Level[] = [];
    for (const [rank, lod] of lods.entries()) {
      const pieces = await this.#modelled(models[rank], lod, rank === 0);
      levels.push(levelOf(pieces ?? this.#placeholder(), lod.maxDist));
    }
    if (lods.length === 0 && this.#parts.length > 0) {
      levels.push(levelOf(await this.#plain(), Number.POSITIVE_INFINITY));
    }
    const radiusM = radiusOf(levels);
    for (const level of levels) {
      if (!Number.isFinite(level.maxDistM)) level.maxDistM = radiusM * SIGHT_PER_RADIUS;
    }
    const source = this.#source;
    const bounds = boundsOf(levels[0]);
    return {
      source,
      mod: namespaceOf(source.id),
      levels,
      partFrames: this.#partFrames,
      radiusM,
      bounds,
    };
  }

  #variantIn(one: ClassDocument): NonNullable<ClassDocument["variants"]>[string] | undefined {
    return this.#variant === undefined ? undefined : one.variants?.[this.#variant];
  }

  /** A variant's mesh stands in for every level that is drawn from the nearest level's file. */
  #lods(): Lod[] {
    const { content } = this.#library;
    const author = authorOf(content, this.#source, (one) => one.lods);
    const lods = (this.#source.lods ?? []).map((lod) => ({ ...lod, author }));
    const mesh = this.#variantIn(this.#source)?.mesh;
    if (mesh === undefined) return lods;
    const other = { mesh, author: authorOf(content, this.#source, (one) => this.#variantIn(one)) };
    if (lods.length === 0) return [{ ...other, maxDist: Number.POSITIVE_INFINITY }];
    return lods.map((lod) => (lod.mesh === lods[0].mesh ? { ...lod, ...other } : lod));
  }

  #surfaceOf(part: Part | undefined, hasUvs: boolean): Promise<Material | undefined> {
    const chosen = new Map(Object.entries(this.#variantIn(this.#source)?.surf ?? {}));
    return this.#surfaces.textured(chosen.get(part?.name ?? "") ?? part?.surf, hasUvs);
  }

  #primitive(index: number, material: Material): Piece {
    const collider = this.#parts[index]?.collider;
    const matrix = poseMatrix(collider?.offset, collider?.rot);
    if (collider) matrix.premultiply(this.#partFrames[index]);
    return { geometry: primitiveOf(collider), material, matrix };
  }

  #placeholder(): Piece[][] {
    const { placeholder } = this.#surfaces;
    const byPart = [[this.#primitive(0, placeholder)]];
    while (byPart.length < this.#parts.length) {
      const pieces = [this.#primitive(byPart.length, placeholder)];
      if (!this.#library.affords(this.#source.id, pieces)) break;
      byPart.push(pieces);
    }
    return byPart;
  }

  async #plain(): Promise<Piece[][]> {
    const { id } = this.#source;
    const pieces: Piece[][] = [];
    for (const [index, part] of this.#parts.entries()) {
      const surface = await this.#surfaceOf(part, false);
      pieces.push([this.#primitive(index, surface ?? this.#surfaces.plain(part.physmat, id))]);
      if (!this.#library.affords(id, pieces[index])) return this.#placeholder();
    }
    return pieces;
  }

  /** A piece moves with the nearest part whose node holds it, or else with the first. */
  #sortIntoParts(model: Model, root: string | undefined): Piece[][] {
    const partsByNode = new Map(this.#parts.map(({ node }, index) => [node, index]));
    const hulls = new Set(this.#parts.map(({ collider }) => collider.hulls));
    const isDrawn = (name: string): boolean => partsByNode.has(name) || name === root;
    const byPart = Array.from({ length: Math.max(1, this.#parts.length) }, (): Piece[] => []);
    for (const piece of model.pieces) {
      if (root !== undefined && !piece.node.names.includes(root)) continue;
      const nearest = piece.node.names.find((name) => isDrawn(name) || hulls.has(name));
      if (nearest !== undefined && !isDrawn(nearest)) continue;
      const owner = piece.node.names.find((name) => partsByNode.has(name));
      byPart[partsByNode.get(owner ?? "") ?? 0].push(piece);
    }
    return byPart;
  }

  async #modelled(
    model: Model | undefined,
    { mesh, node }: Lod,
    isNearest: boolean,
  ): Promise<Piece[][] | undefined> {
    if (!model) return undefined;
    const { id } = this.#source;
    const byPart = this.#sortIntoParts(model, node);
    if (byPart.flat().length === 0) {
      const place = node === undefined ? "its scene" : `a node called "${node}"`;
      this.#library.report(id, `${mesh} has no mesh in ${place}.`);
      return undefined;
    }
    if (!this.#library.affords(id, byPart.flat())) return undefined;

    for (const [index, part] of this.#parts.entries()) {
      const hasUvs = byPart[index].every(({ geometry }) => geometry.hasAttribute("uv"));
      const material = await this.#surfaceOf(part, hasUvs);
      if (material) byPart[index] = byPart[index].map((piece) => ({ ...piece, material }));
      // A distant level may leave small parts out.
      if (!isNearest || byPart[index].length > 0) continue;
      if (model.nodes.some(({ names }) => names[0] === part.node)) continue;
      this.#library.report(id, `${mesh} has no node "${part.node}" for the part "${part.name}".`);
      byPart[index] = [this.#primitive(index, this.#surfaces.placeholder)];
      if (!this.#library.affords(id, byPart[index])) return undefined;
    }
    return byPart;
  }
}
