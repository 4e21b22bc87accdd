import { Frustum, Matrix4, type PerspectiveCamera, Sphere } from "three";
import type { Figures, Standing } from "./figures.ts";

/** Markers show through walls, so the town's many are kept to those nearby. */
const SIGHT_M = { built: 150, town: 25 };
const MAX_MARKERS = 300;

/** The things that edit mode draws itself and that are in view, nearest first. */
export function markersInSight(figures: Figures, camera: PerspectiveCamera): Standing[] {
  const { projectionMatrix, matrixWorldInverse } = camera;
  const view = new Matrix4().multiplyMatrices(projectionMatrix, matrixWorldInverse);
  const frustum = new Frustum().setFromProjectionMatrix(view);
  const sphere = new Sphere();
  const seen: { standing: Standing; awayM: number }[] = [];
  for (const standing of figures.unseen) {
    sphere.center.setFromMatrixPosition(figures.matrixOf(standing));
    sphere.radius = standing.radiusM;
    const awayM = sphere.center.distanceTo(camera.position);
    const sightM = standing.thing.builder === undefined ? SIGHT_M.town : SIGHT_M.built;
    if (awayM < sightM && frustum.intersectsSphere(sphere)) seen.push({ standing, awayM });
  }
  seen.sort((a, b) => a.awayM - b.awayM);
  return seen.slice(0, MAX_MARKERS).map(({ standing }) => standing);
}
