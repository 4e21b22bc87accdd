// What the camera must stay out of.
import { Box3, type BufferGeometry, Ray, Vector3 } from "three";
import { type Cluster, cluster } from "../land/clusters.ts";
import type { Solid } from "../land/collider-geometry.ts";

const CLUSTER_TRIANGLES = 128;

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
    const [a, b, c, hit] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
    for (const solid of this.#solids) {
      if (!solid.bounds.intersectsBox(swept)) continue;
      const { positions, clusters } = this.#search(solid);
      for (const { corners } of clusters.filter(({ bounds }) => bounds.intersectsBox(swept))) {
        for (let first = 0; first < corners.length; first += 3) {
          a.fromBufferAttribute(positions, corners[first]);
          b.fromBufferAttribute(positions, corners[first + 1]);
          c.fromBufferAttribute(positions, corners[first + 2]);
          for (const ray of rays) {
            if (!ray.intersectTriangle(a, b, c, false, hit)) continue;
            clearM = Math.min(clearM, hit.distanceTo(ray.origin));
          }
        }
      }
    }
    return clearM;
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
