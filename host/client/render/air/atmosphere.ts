// Shows the fields: the sky and its light, the haze, what falls, and what lies on the ground.
import { FogExp2, MathUtils, Vector3, type WebGLRenderer } from "three";
import type { Frame } from "../../../runtime/frames/frame.ts";
import type { FieldValues } from "../../../runtime/frames/shown-fields.ts";
import { FieldMap } from "../fields/field-map.ts";
import { Glare } from "../lamps/glare.ts";
import type { Quality } from "../quality.ts";
import type { WorldScene } from "../world-scene.ts";
import { Daylight } from "./daylight.ts";
import { Flash } from "./flash.ts";
import { LEAST_HAZE_PER_M, type Palette, paletteFor } from "./palette.ts";
import { Precipitation, RAIN, SNOW } from "./precipitation.ts";
import { Roofs } from "./roofs.ts";
import { Sky } from "./sky.ts";

/** Haze of this depth lets through a two-hundredth of the light. */
const OPAQUE_DEPTH = 2.3;
/** Puddles are at their widest at this depth. */
const FULL_PUDDLE_MM = 3;
/** Shaders' clocks and offsets start again at these, before a 32-bit float gets coarse. */
const CYCLE_S = 3600;
const RIVER_CYCLE_M = 1000;

export class Atmosphere {
  readonly #world: WorldScene;
  readonly #canvas: HTMLCanvasElement;
  readonly #daylight = new Daylight();
  readonly #flash = new Flash();
  /** For unlit materials. The rest have a haze that glows towards the sun. */
  readonly #haze = new FogExp2(0, LEAST_HAZE_PER_M);
  readonly #ground = new FieldMap(2, [
    ["wet", 1],
    ["puddle", FULL_PUDDLE_MM],
    ["snow_cover", 1],
    ["ice", 1],
  ]);
  readonly #mains = new FieldMap(8, [["mains", 1]]);
  readonly #sky: Sky;
  readonly #rain: Precipitation;
  readonly #snow: Precipitation;
  readonly #glare: Glare;
  readonly #roofs: Roofs;

  constructor(renderer: WebGLRenderer, world: WorldScene) {
    const { air, scene } = world;
    this.#world = world;
    this.#canvas = renderer.domElement;
    this.#sky = new Sky(air);
    this.#rain = new Precipitation(RAIN, air);
    this.#snow = new Precipitation(SNOW, air);
    this.#glare = new Glare(air);
    this.#roofs = new Roofs(renderer, air);
    scene.add(
      this.#daylight.group,
      this.#sky.mesh,
      this.#rain.mesh,
      this.#snow.mesh,
      this.#glare.mesh,
    );
    scene.fog = this.#haze;
    air.groundMap.value = this.#ground.texture;
    air.groundArea.value = this.#ground.area;
    air.mainsMap.value = this.#mains.texture;
    air.mainsArea.value = this.#mains.area;
  }

  /** Nothing shows through the haze from farther than this. */
  get visibilityM(): number {
    return OPAQUE_DEPTH / this.#haze.density;
  }

  apply(frame: Frame): void {
    this.#flash.apply(frame);
  }

  /** After the world's own update, which moves the camera. */
  update(elapsedS: number, quality: Quality): void {
    const { air, fields, weather, rig, scenery, mount } = this.#world;
    const { position, fov } = rig.camera;
    const palette = paletteFor(weather);
    palette.hazePerM = Math.max(palette.hazePerM, LEAST_HAZE_PER_M / quality.sight);
    this.#flash.brighten(palette, elapsedS);
    this.#showLight(palette);
    this.#showGround(weather, elapsedS);
    this.#daylight.update(palette, quality);
    this.#sky.update(weather, palette, elapsedS);
    this.#glare.update();

    const windMs = new Vector3(weather.wind_east, 0, weather.wind_south);
    const viewing = { pixelRad: MathUtils.degToRad(fov) / this.#canvas.height, mount };
    const share = quality.isRich ? 1 : 0.1;
    this.#rain.update(weather.rain * share, windMs, elapsedS, viewing);
    this.#snow.update(weather.snowfall * share, windMs, elapsedS, viewing);

    this.#ground.update(fields, position);
    this.#mains.update(fields, position);
    air.isGroundBare.value = this.#ground.isBlank;
    air.hasMirrors.value = quality.hasOcclusion;
    const isFalling = weather.rain + weather.snowfall > 0;
    if (isFalling || !this.#ground.isBlank) this.#roofs.follow(scenery, position);
  }

  #showLight(palette: Palette): void {
    const { air, weather } = this.#world;
    for (const name of ["horizon", "sunGlow", "underfoot"] as const)
      air[name].value = palette[name];
    air.towardsSun.value = palette.towardsSun;
    air.darkness.value = palette.darkness;
    air.hazePerM.value = palette.hazePerM;
    const clouds = palette.thinCloud.clone().lerp(palette.thickCloud, 0.4);
    air.overhead.value.lerpColors(palette.zenith, clouds, weather.cloud);
    air.airLight.value
      .copy(palette.directLight)
      .multiplyScalar(0.08)
      .add(palette.skylight)
      .multiplyScalar(0.8);
    this.#haze.color = palette.horizon;
    this.#haze.density = palette.hazePerM;
  }

  #showGround(weather: FieldValues, elapsedS: number): void {
    const { air, fields } = this.#world;
    air.airTimeS.value = (air.airTimeS.value + elapsedS) % CYCLE_S;
    air.rainShare.value = MathUtils.smoothstep(weather.rain, 0, 4);
    air.snowDepthM.value = fields.backgrounds.snow_depth;
    air.leaves.value.set(weather.leaf_cover, weather.leaf_colour);
    air.river.value.set(weather.water_rise, weather.wave_height);
    const drift = air.riverDriftM.value;
    drift.x = (drift.x + weather.flow_east * elapsedS) % RIVER_CYCLE_M;
    drift.y = (drift.y + weather.flow_south * elapsedS) % RIVER_CYCLE_M;
  }
}
