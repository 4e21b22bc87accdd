// The sky, the light that comes from it, and the haze.
import { Color, FogExp2, PMREMGenerator, Scene, Vector3, type WebGLRenderer } from "three";
import { SunLight } from "three/addons/lights/SunLight.js";
import { buildSky, HAZE } from "./sky.ts";

/** An afternoon sun in the south-west. */
const TOWARDS_SUN = new Vector3(-0.62, 0.6, 0.5).normalize();
const SUNLIGHT = new Color(1, 0.9, 0.76);
const LIGHT_FROM_GROUND = new Color(0.2, 0.185, 0.16);
const HAZE_PER_M = 0.0026;
const SHADOW_RANGE_M = 90;
/** The width of a shadow's edge, as a share of its map. */
const SOFTNESS = 1 / 620;

export class Daylight {
  readonly #sky = buildSky(TOWARDS_SUN, HAZE);
  /** Its two cascades follow the camera in whole texels, so that edges do not crawl. */
  readonly #sun = new SunLight(SUNLIGHT, 2);

  constructor(renderer: WebGLRenderer, scene: Scene) {
    const sun = this.#sun;
    sun.position.copy(TOWARDS_SUN);
    sun.castShadow = true;
    sun.shadow.camera.far = SHADOW_RANGE_M;
    sun.shadow.normalBias = 0.07;
    sun.shadow.bias = -0.0002;
    scene.add(sun, this.#sky);
    scene.fog = new FogExp2(HAZE, HAZE_PER_M);

    const surroundings = new Scene().add(buildSky(TOWARDS_SUN, LIGHT_FROM_GROUND));
    const generator = new PMREMGenerator(renderer);
    scene.environment = generator.fromScene(surroundings, 0, 0.1, 10, { size: 64 }).texture;
    scene.environmentIntensity = 1.25;
    generator.dispose();
  }

  setShadowSize(texels: number): void {
    const { shadow } = this.#sun;
    shadow.radius = texels * SOFTNESS;
    if (shadow.mapSize.x === texels) return;
    shadow.mapSize.set(texels, texels);
    shadow.map?.dispose();
    shadow.map = null;
  }

  update(timeS: number): void {
    this.#sky.material.uniforms.timeS.value = timeS;
  }
}
