// The light of the sky, and of the sun or the moon.
import { Group, HemisphereLight } from "three";
import { SunLight } from "three/addons/lights/SunLight.js";
import type { Quality } from "../quality.ts";
import type { Palette } from "./palette.ts";

const SHADOW_RANGE_M = 90;
/** The width of a shadow's edge, as a share of its map. */
const SOFTNESS = 1 / 620;
/** The light moves in steps, because the edges of shadows shimmer while it turns. */
const STEP_RAD = 0.002;
const TOO_FAINT_FOR_SHADOWS = 0.01;

export class Daylight {
  /** Its two cascades follow the camera in whole texels, so that edges do not crawl. */
  readonly #direct = new SunLight();
  readonly #skylight = new HemisphereLight(0, 0, Math.PI);
  readonly group = new Group().add(this.#direct, this.#skylight);

  constructor() {
    const { shadow } = this.#direct;
    shadow.camera.far = SHADOW_RANGE_M;
    shadow.normalBias = 0.07;
    shadow.bias = -0.0002;
  }

  update(palette: Palette, { shadowTexels }: Quality): void {
    const { color, position, shadow } = this.#direct;
    this.#skylight.color.copy(palette.skylight);
    this.#skylight.groundColor.copy(palette.underfoot);
    color.copy(palette.directLight);
    if (position.distanceTo(palette.towardsLight) > STEP_RAD) position.copy(palette.towardsLight);

    this.#direct.castShadow = shadowTexels > 0;
    shadow.radius = shadowTexels * SOFTNESS;
    if (shadowTexels > 0 && shadow.mapSize.x !== shadowTexels) {
      shadow.mapSize.set(shadowTexels, shadowTexels);
      shadow.map?.dispose();
      shadow.map = null;
    }
    // Turning shadows off would recompile every shader, so their map is left stale instead.
    shadow.autoUpdate = !shadow.map || Math.max(...color) > TOO_FAINT_FOR_SHADOWS;
  }
}
