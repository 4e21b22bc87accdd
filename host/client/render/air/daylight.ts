// The sky, the light that comes from it, and the haze.
import {
  Color,
  FogExp2,
  HemisphereLight,
  PMREMGenerator,
  Scene,
  type Texture,
  Vector3,
  type WebGLRenderer,
} from "three";
import { SunLight } from "three/addons/lights/SunLight.js";
import type { Quality } from "../quality.ts";
import { buildSky, HAZE } from "./sky.ts";

/** An afternoon sun in the south-west. */
const TOWARDS_SUN = new Vector3(-0.58, 0.56, 0.6).normalize();
const SUNLIGHT = new Color(1, 0.86, 0.68);
const LIGHT_FROM_GROUND = new Color(0.2, 0.185, 0.16);
const HAZE_PER_M = 0.0026;
/** Haze of this depth lets through a two-hundredth of the light. */
const OPAQUE_DEPTH = 2.3;
const SKYLIGHT = 1.3;
const SHADOW_RANGE_M = 90;
/** The width of a shadow's edge, as a share of its map. */
const SOFTNESS = 1 / 620;

function skylightFor(renderer: WebGLRenderer): Texture {
  const surroundings = new Scene().add(buildSky(TOWARDS_SUN, LIGHT_FROM_GROUND));
  const generator = new PMREMGenerator(renderer);
  const { texture } = generator.fromScene(surroundings, 0, 0.1, 10, { size: 64 });
  generator.dispose();
  return texture;
}

export class Daylight {
  readonly #scene: Scene;
  readonly #sky = buildSky(TOWARDS_SUN, HAZE);
  /** Its two cascades follow the camera in whole texels, so that edges do not crawl. */
  readonly #sun = new SunLight(SUNLIGHT, 2.5);
  readonly #haze = new FogExp2(HAZE);
  readonly #renderer: WebGLRenderer;
  /** Made when first wanted, because that takes seconds without a graphics card. */
  #skylight: Texture | undefined;
  /** Stands in for the sky's own light where that is too slow. */
  readonly #plainSkylight = new HemisphereLight(HAZE, LIGHT_FROM_GROUND, Math.PI * SKYLIGHT);

  constructor(renderer: WebGLRenderer, scene: Scene) {
    const sun = this.#sun;
    sun.position.copy(TOWARDS_SUN);
    sun.shadow.camera.far = SHADOW_RANGE_M;
    sun.shadow.normalBias = 0.07;
    sun.shadow.bias = -0.0002;
    scene.add(sun, this.#sky, this.#plainSkylight);
    scene.fog = this.#haze;
    scene.environmentIntensity = SKYLIGHT;
    this.#scene = scene;
    this.#renderer = renderer;
    renderer.domElement.addEventListener("webglcontextrestored", () => {
      this.#skylight = undefined;
    });
  }

  /** Nothing shows through the haze from farther than this. */
  get visibilityM(): number {
    return OPAQUE_DEPTH / this.#haze.density;
  }

  setQuality({ shadowTexels, sight, isRich }: Quality): void {
    this.#haze.density = HAZE_PER_M / sight;
    if (isRich) this.#skylight ??= skylightFor(this.#renderer);
    this.#scene.environment = (isRich && this.#skylight) || null;
    this.#plainSkylight.visible = !isRich;
    this.#sun.castShadow = shadowTexels > 0;
    const { shadow } = this.#sun;
    shadow.radius = shadowTexels * SOFTNESS;
    if (shadowTexels === 0 || shadow.mapSize.x === shadowTexels) return;
    shadow.mapSize.set(shadowTexels, shadowTexels);
    shadow.map?.dispose();
    shadow.map = null;
  }

  update(timeS: number): void {
    this.#sky.material.uniforms.timeS.value = timeS;
  }
}
