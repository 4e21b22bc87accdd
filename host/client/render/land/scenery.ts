import { Box3, Group, Matrix4, type Vector3 } from "three";
import { groupBy } from "../../../../kernel/collections/lists-by-key.ts";
import { withCommas } from "../../../../kernel/formats/figures.ts";
import type { Library } from "../assets/library.ts";
import type { ModelPiece, Piece } from "../assets/model.ts";
import { SCENERY_MODEL } from "../limits.ts";
import type { Surfaces } from "../looks/surfaces.ts";
import type { Solid } from "./collider-geometry.ts";
import { type Bounded, instancedMesh, mergedMeshes, sortOutCopies } from "./scenery-meshes.ts";

const MAX_MESHES = 8192;

/** Shown only from within `maxDistM` of its bounds. */
interface Section {
  group: Group;
  bounds: Box3;
  maxDistM: number;
}

/** What the base draws: its scenery or, where that is absent or broken, its colliders. */
export class Scenery {
  readonly group = new Group();
  readonly #library: Library;
  readonly #id: string;
  readonly #sections: Section[] = [];
  #meshCount = 0;

  constructor(library: Library) {
    this.#library = library;
    this.#id = library.content.base?.id ?? "";
  }

  async load(surfaces: Surfaces, solids: Solid[]): Promise<void> {
    const paths = this.#library.content.base?.scenery ?? [];
    const models = [];
    for (const path of paths) models.push(await this.#library.model(this.#id, path, SCENERY_MODEL));
    let isWhole = models.length > 0 && !models.includes(undefined);
    const pieces = models.flatMap((model) => model?.pieces ?? []);
    for (const [detail, section] of groupBy(pieces, ({ node }) => node.detail)) {
      if (!this.#addPieces(section, detail?.maxDistM)) isWhole = false;
    }
    if (!isWhole) this.#addSolids(solids, surfaces);
  }

  get bounds(): Box3 {
    return this.#sections.reduce((all, { bounds }) => all.union(bounds), new Box3());
  }

  /** `sight` scales the distances from which details are shown. */
  showFrom(position: Vector3, sight: number): void {
    for (const { group, bounds, maxDistM } of this.#sections) {
      group.visible = bounds.distanceToPoint(position) <= maxDistM * sight;
    }
  }

  #addPieces(pieces: ModelPiece[], maxDistM: number | undefined): boolean {
    const meshes: Bounded[] = [];
    for (const [castsShadow, alike] of groupBy(pieces, ({ node }) => node.castsShadow)) {
      const { copies, loose } = sortOutCopies(alike);
      if (!this.#library.affords(this.#id, [...loose, ...copies.map(([first]) => first)]))
        return false;
      for (const one of [...copies.map(instancedMesh), ...mergedMeshes(loose)]) {
        one.mesh.castShadow &&= castsShadow;
        meshes.push(one);
      }
    }
    this.#meshCount += meshes.length;
    if (this.#meshCount > MAX_MESHES) {
      this.#library.report(
        this.#id,
        `its scenery takes over ${withCommas(MAX_MESHES)} draw calls.`,
      );
      return false;
    }
    this.#addSection(meshes, maxDistM);
    return true;
  }

  #addSolids(solids: Solid[], surfaces: Surfaces): void {
    const pieces: Piece[] = [];
    for (const solid of solids) {
      const material = surfaces.plain(solid.physmat ?? "core:phys/concrete", this.#id);
      const piece = { geometry: solid.triangles(), material, matrix: new Matrix4() };
      if (!this.#library.affords(this.#id, [piece])) break;
      pieces.push(piece);
    }
    this.#addSection(mergedMeshes(pieces));
  }

  #addSection(meshes: Bounded[], maxDistM = Number.POSITIVE_INFINITY): void {
    const section = { group: new Group(), bounds: new Box3(), maxDistM };
    for (const { mesh, bounds } of meshes) {
      section.group.add(mesh);
      section.bounds.union(bounds);
    }
    this.#sections.push(section);
    this.group.add(section.group);
  }
}
