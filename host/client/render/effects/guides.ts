// Lines and markers: glowing shapes that a mod holds in the world.
import {
  Color,
  CylinderGeometry,
  Line3,
  Matrix4,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";
import type { Held } from "../../../../kernel/present/effects.ts";
import type { Batches } from "../batches.ts";

const UP = new Vector3(0, 1, 0);
const GLOW = 1.1;
/** A line is never wider than this share of its distance from the camera. */
const MAX_LINE_SPAN = 0.08;
/** How many times over the markers may cover the view. */
const MARKER_SCREENS = 3;

/** Clear in the middle and bright at the rim, so that a marker hides little of what is behind. */
const BUBBLE = /* glsl */ `
  float rim = 1.0 - abs(dot(normal, normalize(vViewPosition)));
  gl_FragColor = vec4(diffuseColor.rgb, 0.22 + 0.7 * rim * rim);
`;

function bubbleMaterial(): MeshLambertMaterial {
  const material = new MeshLambertMaterial({ transparent: true, depthWrite: false });
  material.onBeforeCompile = (shader) => {
    shader.fragmentShader = shader.fragmentShader.replace("#include <opaque_fragment>", BUBBLE);
  };
  return material;
}

export class Guides {
  readonly #line = {
    geometry: new CylinderGeometry(0.5, 0.5, 1, 6),
    material: new MeshBasicMaterial(),
  };
  readonly #marker = { geometry: new SphereGeometry(1, 28, 16), material: bubbleMaterial() };

  draw(batches: Batches, held: readonly Held[], viewpoint: Vector3): void {
    let screens = 0;
    for (const effect of held) {
      if (effect.kind !== "line" && effect.kind !== "marker") continue;
      const tint = new Color(...effect.colour).multiplyScalar(GLOW);
      if (effect.kind === "line") {
        batches.add(this.#line, lineMatrix(effect, viewpoint), { tint });
        continue;
      }
      const centre = new Vector3(...effect.position);
      const cover = Math.min(1, (2 * effect.radiusM) / centre.distanceTo(viewpoint)) ** 2;
      if (!(screens + cover <= MARKER_SCREENS)) continue;
      screens += cover;
      const matrix = new Matrix4().scale(new Vector3().setScalar(effect.radiusM));
      batches.add(this.#marker, matrix.setPosition(centre), { tint });
    }
  }
}

function lineMatrix(effect: Held & { kind: "line" }, viewpoint: Vector3): Matrix4 {
  const line = new Line3(new Vector3(...effect.from), new Vector3(...effect.to));
  const nearestM = line.closestPointToPoint(viewpoint, true, new Vector3()).distanceTo(viewpoint);
  const widthM = Math.min(effect.widthM, nearestM * MAX_LINE_SPAN);
  const along = new Quaternion().setFromUnitVectors(UP, line.delta(new Vector3()).normalize());
  const size = new Vector3(widthM, line.distance(), widthM);
  return new Matrix4().compose(line.getCenter(new Vector3()), along, size);
}
