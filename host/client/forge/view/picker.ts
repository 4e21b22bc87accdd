// Finds what is under a pointer.
import {
  DoubleSide,
  type Intersection,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  type Ray,
  Raycaster,
  Vector3,
} from "three";
import type { Sights } from "../../render/world-scene.ts";
import type { Pointer, Spot, Surface } from "../editor.ts";
import type { Figures, Standing } from "./figures.ts";
import type { FreeCamera } from "./free-camera.ts";
import { markersInSight } from "./in-sight.ts";

const REACH_M = 300;
const MARKER_RADIUS_PX = { mouse: 14, touch: 22 };
/** A thing this small is picked by its whole box, so that a gap between slats is no miss. */
const SMALL_RADIUS_M = 3;
const NONE: ReadonlySet<string> = new Set();

interface Meeting {
  distanceM: number;
  normal: Vector3;
  standing?: Standing;
}

interface Crossing {
  standing: Standing;
  /** To its box, or 0 from inside that. */
  distanceM: number;
}

function surfaceOf(ray: Ray, { distanceM, normal }: Meeting): Surface {
  if (normal.dot(ray.direction) > 0) normal.negate();
  return { point: ray.at(distanceM, new Vector3()), normal };
}

export class Picker {
  readonly #figures: Figures;
  readonly #camera: FreeCamera;
  readonly #sights: () => Sights | undefined;
  readonly #probe = new Mesh(undefined, new MeshBasicMaterial({ side: DoubleSide }));

  constructor(figures: Figures, camera: FreeCamera, sights: () => Sights | undefined) {
    this.#figures = figures;
    this.#camera = camera;
    this.#sights = sights;
  }

  pick(spot: Spot, ignored = NONE): Pointer {
    const ray = this.#camera.rayThrough(spot);
    const crossings = this.#crossings(ray, ignored);
    const solid = this.#firstSolid(ray, crossings);
    const nearer = crossings.filter(
      ({ distanceM }) => distanceM > 0 && distanceM < (solid?.distanceM ?? REACH_M),
    );
    const standing =
      this.#markerAt(spot, ignored) ??
      solid?.standing ??
      nearer.find(({ standing: { look, radiusM } }) => look && radiusM < SMALL_RADIUS_M)
        ?.standing ??
      nearer.find(({ standing: { size, thing } }) => size && thing.builder)?.standing;
    return { ...spot, ray, thing: standing?.thing, surface: solid && surfaceOf(ray, solid) };
  }

  surfaceAlong(ray: Ray, ignored = NONE): Surface | undefined {
    const solid = this.#firstSolid(ray, this.#crossings(ray, ignored));
    return solid && surfaceOf(ray, solid);
  }

  #markerAt({ x, y, isTouch }: Spot, ignored: ReadonlySet<string>): Standing | undefined {
    let nearest: Standing | undefined;
    let withinPx = isTouch ? MARKER_RADIUS_PX.touch : MARKER_RADIUS_PX.mouse;
    for (const standing of markersInSight(this.#figures, this.#camera.lens)) {
      const at = this.#camera.toScreen(this.#figures.middleOf(standing));
      const offPx = at ? Math.hypot(at.x - x, at.y - y) : withinPx;
      if (offPx >= withinPx || ignored.has(standing.thing.iid)) continue;
      [nearest, withinPx] = [standing, offPx];
    }
    return nearest;
  }

  /** The boxes that the ray passes through, nearest first. */
  #crossings(ray: Ray, ignored: ReadonlySet<string>): Crossing[] {
    const [point, inverse] = [new Vector3(), new Matrix4()];
    const crossings: Crossing[] = [];
    for (const standing of this.#figures.all) {
      const matrix = this.#figures.matrixOf(standing);
      const isNear =
        ray.distanceSqToPoint(point.setFromMatrixPosition(matrix)) <= standing.radiusM ** 2;
      if (!isNear || ignored.has(standing.thing.iid)) continue;
      const local = ray.clone().applyMatrix4(inverse.copy(matrix).invert());
      if (!local.intersectBox(standing.bounds, point)) continue;
      const isInside = standing.bounds.containsPoint(local.origin);
      crossings.push({ standing, distanceM: isInside ? 0 : point.distanceTo(local.origin) });
    }
    return crossings.sort((a, b) => a.distanceM - b.distanceM);
  }

  #firstSolid(ray: Ray, crossings: Crossing[]): Meeting | undefined {
    let first: Meeting | undefined = this.#sights()?.obstacles.meet(ray, REACH_M);
    for (const { standing, distanceM } of crossings) {
      const withinM = first?.distanceM ?? REACH_M;
      if (distanceM >= withinM) break;
      first = this.#meetMesh(ray, standing, withinM) ?? first;
    }
    return first;
  }

  #meetMesh(ray: Ray, standing: Standing, withinM: number): Meeting | undefined {
    const caster = new Raycaster(ray.origin, ray.direction, 0, withinM);
    let first: Meeting | undefined;
    for (const [part, shapes] of standing.look?.levels[0].shapes.entries() ?? []) {
      const matrix = this.#probe.matrixWorld.copy(this.#figures.partMatrixOf(standing, part));
      const hits: Intersection[] = [];
      for (const { geometry } of shapes) {
        this.#probe.geometry = geometry;
        this.#probe.raycast(caster, hits);
      }
      for (const { distance, face } of hits) {
        if (!face || distance >= (first?.distanceM ?? withinM)) continue;
        first = { distanceM: distance, normal: face.normal.transformDirection(matrix), standing };
      }
    }
    return first;
  }
}
