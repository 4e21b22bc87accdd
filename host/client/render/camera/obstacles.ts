// The base world's solids, which the camera stays out of and a builder points at.
import { Box3, type BufferGeometry, Plane, Ray, Triangle, Vector3 } from "three";
import { type Cluster, cluster } from "../land/clusters.ts";
import type { Solid } from "../land/collider-geometry.ts";

const CLUSTER_TRIANGLES = 128;
const GROUND = new Plane(new Vector3(0, 1, 0));

interface Searchable {
  positions: BufferGeometry["attributes"][string];
  clusters: Cluster[];
}

export class Obstacles {
  readonly #solids: Solid[];
  readonly #hasGround: boolean;
  readonly #searchable = new Map<Solid, Searchable>();

  constructor(solids: Solid[], hasGround: boolean) {
    this.#solids = solids;
    this.#hasGround = hasGround;
  }

  /** How far rays from all of `origins` can go along a unit direction, up to `lengthM`. */
  clearM(origins: Vector3[], direction: Vector3, lengthM: number): number {
    const ends = origins.map((origin) => origin.clone().addScaledVector(direction, lengthM));
    const swept = new Box3().setFromPoints([...origins, ...ends]);
    const rays = origins.map((origin) => new Ray(origin, direction));
    let clearM = lengthM;
    if (this.#hasGround && direction.y < 0) {
      for (const { y } of origins) if (y > 0) clearM = Math.min(clearM, y / -direction.y);
    }
    const hit = new Vector3();
    this.#eachTriangle(
      (bounds) => bounds.intersectsBox(swept),
      ({ a, b, c }) => {
        for (const ray of rays) {
          if (!ray.intersectTriangle(a, b, c, false, hit)) continue;
          clearM = Math.min(clearM, hit.distanceTo(ray.origin));
        }
      },
    );
    return clearM;
  }

  /** Where a ray first meets the base world, if it does within `lengthM`. */
  meet(ray: Ray, lengthM: number): { distanceM: number; normal: Vector3 } | undefined {
    const normal = GROUND.normal.clone();
    const groundM = this.#hasGround ? ray.distanceToPlane(GROUND) : null;
    let distanceM = Math.min(groundM ?? lengthM, lengthM);
    const hit = new Vector3();
    const isNearer = (): boolean => hit.distanceTo(ray.origin) < distanceM;
    this.#eachTriangle(
      (bounds) =>
        bounds.containsPoint(ray.origin) || (ray.intersectBox(bounds, hit) !== null && isNearer()),
      (triangle) => {
        const { a, b, c } = triangle;
        if (!ray.intersectTriangle(a, b, c, false, hit) || !isNearer()) return;
        distanceM = hit.distanceTo(ray.origin);
        triangle.getNormal(normal);
      },
    );
    return distanceM < lengthM ? { distanceM, normal } : undefined;
  }

  #eachTriangle(isWanted: (bounds: Box3) => boolean, visit: (triangle: Triangle) => void): void {
    const triangle = new Triangle();
    for (const solid of this.#solids) {
      if (!isWanted(solid.bounds)) continue;
      const { positions, clusters } = this.#search(solid);
      for (const { corners, bounds } of clusters) {
        if (!isWanted(bounds)) continue;
        for (let at = 0; at < corners.length; at += 3) {
          triangle.setFromAttributeAndIndices(
            positions,
            corners[at],
            corners[at + 1],
            corners[at + 2],
          );
          visit(triangle);
        }
      }
    }
  }

  #search(solid: Solid): Searchable {
    let searchable = this.#searchable.get(solid);
    if (!searchable) {
      const { index, attributes } = solid.triangles();
      const corners = Uint32Array.from(index?.array ?? []);
      const positions = attributes.position;
      searchable = { positions, clusters: cluster(corners, positions, CLUSTER_TRIANGLES) };
      this.#searchable.set(solid, searchable);
    }
    return searchable;
  }
}
