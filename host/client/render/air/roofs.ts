// What stands between a place and the sky, so that rain and snow stay out of doors.
import { Box3, LessEqualCompare, LinearFilter, Vector3, type WebGLRenderer } from "three";
import type { Scenery } from "../land/scenery.ts";
import { Survey } from "./survey.ts";
import type { Air } from "./uniforms.ts";

const TEXELS = 1024;
const REACH = new Vector3(128, 400, 128);
/** It is surveyed again when the camera has gone this far. */
const STRAY_M = 48;

export const ROOFS_GLSL = /* glsl */ `
  uniform highp sampler2DShadow roofs;
  uniform mat4 toRoofs;

  // From 0 under a roof to 1 in the open.
  float openAt(vec3 point) {
    vec3 mapped = (toRoofs * vec4(point, 1.0)).xyz;
    vec3 fromMiddle = abs(mapped - 0.5);
    return max(fromMiddle.x, max(fromMiddle.y, fromMiddle.z)) < 0.5 ? textureLod(roofs, mapped, 0.0) : 1.0;
  }
`;

export class Roofs {
  readonly #survey: Survey;
  readonly #air: Air;
  #centre: Vector3 | undefined;

  constructor(renderer: WebGLRenderer, air: Air) {
    // Leaves and railings keep nothing dry.
    this.#survey = new Survey(renderer, TEXELS, (material) => material.alphaTest === 0);
    this.#air = air;
    const { depth } = this.#survey;
    depth.compareFunction = LessEqualCompare;
    depth.magFilter = LinearFilter;
    depth.minFilter = LinearFilter;
    renderer.domElement.addEventListener("webglcontextrestored", () => {
      this.#centre = undefined;
      air.roofs.value = null;
    });
  }

  follow(scenery: Scenery, viewpoint: Vector3): void {
    if (this.#centre && this.#centre.distanceTo(viewpoint) < STRAY_M) return;
    // On whole texels, so that the edges of dry ground stay where they were.
    this.#centre = viewpoint.clone().round();
    this.#survey.take(
      scenery,
      new Box3(this.#centre.clone(), this.#centre.clone()).expandByVector(REACH),
    );
    this.#air.roofs.value = this.#survey.depth;
    this.#air.toRoofs.value = this.#survey.fromWorld;
  }
}
