// The dome of the sky: its colours, the sun, the moon, the stars and two layers of cloud.
import {
  BackSide,
  BoxGeometry,
  Color,
  Matrix3,
  Matrix4,
  Mesh,
  ShaderMaterial,
  Vector2,
  Vector3,
} from "three";
import type { FieldValues } from "../../../runtime/frames/shown-fields.ts";
import { type Palette, towards } from "./palette.ts";
import { AIR_GLSL, type Air } from "./uniforms.ts";

/** How far the wind carries the clouds for one repeat of their pattern. */
const CLOUD_REPEAT_M = 3500;
/** Even on a calm day there is some wind aloft. */
const WIND_ALOFT_MS = new Vector2(4, 1.3);

const VERTEX = /* glsl */ `
  varying vec3 ray;
  void main() {
    ray = position;
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
  }
`;

const FRAGMENT = /* glsl */ `
  ${AIR_GLSL}
  uniform vec3 zenith;
  uniform vec3 thinCloud;
  uniform vec3 thickCloud;
  uniform vec3 directLight;
  uniform vec3 towardsMoon;
  uniform float moonPhase;
  uniform float starlight;
  uniform mat3 toStars;
  uniform vec2 cover;
  uniform vec2 drift;
  varying vec3 ray;

  // Both are drawn larger than life, as they seem to the eye.
  const float SUN_RAD = 0.016;
  const float MOON_RAD = 0.024;
  const float STAR_CELLS = 60.0;

  vec3 stars(vec3 direction, float pixelRad) {
    vec3 point = toStars * direction * STAR_CELLS;
    vec3 cell = floor(point);
    vec3 luck = hashOf(cell + 100.0);
    vec3 star = cell + 0.25 + 0.5 * hashOf(cell.zxy + 300.0);
    float offRad = length(normalize(star) - point / STAR_CELLS);
    float sizeRad = clamp(pixelRad, 0.0012, 0.004);
    float shine = max(1.8 * pow(luck.x, 90.0) + 0.25 * pow(luck.x, 6.0) - 0.2 * (1.0 - starlight), 0.0);
    vec3 colour = mix(vec3(0.7, 0.82, 1.0), vec3(1.0, 0.88, 0.72), luck.y);
    return colour * shine * starlight * sqrt(0.0016 / sizeRad) * (1.0 - smoothstep(0.0, sizeRad, offRad));
  }

  // A ball, lit from the sun's side as far round as its phase says. Alpha is what it hides.
  vec4 moon(vec3 direction, float pixelRad) {
    vec3 offset = (direction - towardsMoon) / MOON_RAD;
    float radius = length(offset);
    float disc = 1.0 - smoothstep(1.0 - pixelRad / MOON_RAD, 1.0, radius);
    vec3 normal = offset - towardsMoon * sqrt(max(1.0 - radius * radius, 0.0));
    vec3 sunward = normalize(towardsSun - towardsMoon * dot(towardsSun, towardsMoon) + 1e-4);
    float turn = 6.283185 * moonPhase;
    float lit = smoothstep(-0.04, 0.14, dot(normal, towardsMoon * cos(turn) + sunward * abs(sin(turn))));
    vec2 face = vec2(dot(offset, sunward), dot(offset, cross(sunward, towardsMoon)));
    float seas = smoothstep(0.4, 0.58, textureLod(airNoise, face * 0.2, 1.0).r);
    float halo = (0.5 - 0.5 * cos(turn)) * darkness * 0.25 / (1.0 + 0.35 * radius * radius);
    vec3 surface = vec3(1.0, 0.96, 0.86) * (0.55 + 0.6 * seas) * lit * mix(0.4, 1.5, darkness);
    return vec4(surface * disc + vec3(0.5, 0.62, 0.9) * halo, disc);
  }

  float thickness(vec2 at) {
    float billows = noiseAt(at * 0.11 - drift);
    return billows * 0.78 + 0.22 * noiseAt(at * 0.37 + billows * 0.09 - drift * 4.0);
  }

  void main() {
    vec3 direction = normalize(ray);
    float pixelRad = length(fwidth(direction));
    float height = max(direction.y, 0.0);
    vec3 haze = hazeTowards(direction);
    vec3 colour = mix(zenith, haze, exp(-4.5 * height));
    vec4 moonlight = moon(direction, pixelRad);
    colour += moonlight.rgb;
    if (starlight > 0.0) colour += stars(direction, pixelRad) * (1.0 - moonlight.a);
    float fromSun = length(direction - towardsSun);
    vec3 sunlight = towardsSun.y > -0.018 ? directLight : vec3(0.0);
    colour += sunlight * 0.12 / (1.0 + 260.0 * fromSun * fromSun);

    vec2 aloft = direction.xz / (height + 0.16);
    vec3 glow = max(haze - horizon, 0.0);
    float wisps = smoothstep(0.45, 0.8, noiseAt(aloft * vec2(0.05, 0.21) + aloft.yx * 0.06 - drift));
    colour = mix(colour, thinCloud + glow, wisps * cover.y * 0.7);

    float here = thickness(aloft);
    // Where the cloud thins towards the sun, its edge is lit.
    float relief = here - thickness(aloft + towardsSun.xz * 0.16);
    // The noise is bunched about a half, and a full sheet has to close its last gaps.
    float edge = 0.63 - 0.28 * cover.x + 0.25 * (pow(1.0 - cover.x, 12.0) - pow(cover.x, 8.0));
    float hidden = smoothstep(edge - 0.02, edge + 0.07, here);
    float core = smoothstep(max(edge, 0.3), max(edge + 0.2, 0.7), here);
    float nearSun = pow(max(1.0 - fromSun * fromSun / 4.0, 0.0), 7.0);
    vec3 cloud = mix(thinCloud, thickCloud, core) * (1.0 + 1.5 * relief);
    cloud += (sunlight * nearSun * 0.3 + glow * 0.7) * mix(1.0, 0.22, core);
    cloud += moonlight.rgb * 0.25 * (1.0 - core);
    colour = mix(colour, cloud, hidden);

    // Fog is a layer, so a ray that climbs soon leaves it.
    float clearness = smoothstep(0.0, 0.2, height) * clearnessAt(min(60.0 / (height + 0.01), 150.0));
    colour = mix(haze, colour, clearness);
    float sunDisc = 1.0 - smoothstep(SUN_RAD - pixelRad, SUN_RAD + pixelRad, fromSun);
    colour += sunlight * 6.0 * sunDisc * (1.0 - hidden) * smoothstep(-0.005, 0.01, direction.y);
    gl_FragColor = vec4(colour, 1.0);
  }
`;

export class Sky {
  readonly mesh: Mesh;
  readonly #uniforms = {
    zenith: { value: new Color() },
    thinCloud: { value: new Color() },
    thickCloud: { value: new Color() },
    directLight: { value: new Color() },
    towardsMoon: { value: new Vector3() },
    moonPhase: { value: 0 },
    starlight: { value: 0 },
    toStars: { value: new Matrix3() },
    /** Of the whole sky, and of its high wisps. */
    cover: { value: new Vector2() },
    drift: { value: new Vector2() },
  };

  constructor(air: Air) {
    const material = new ShaderMaterial({
      uniforms: { ...air, ...this.#uniforms },
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      side: BackSide,
      depthWrite: false,
    });
    this.mesh = new Mesh(new BoxGeometry(2, 2, 2), material);
    this.mesh.frustumCulled = false;
    // Last of what is opaque, so that only the pixels left over are shaded.
    this.mesh.renderOrder = 2;
  }

  update(fields: FieldValues, palette: Palette, elapsedS: number): void {
    const uniforms = this.#uniforms;
    for (const name of ["zenith", "thinCloud", "thickCloud", "directLight"] as const) {
      uniforms[name].value = palette[name];
    }
    uniforms.towardsMoon.value = palette.towardsMoon;
    uniforms.moonPhase.value = fields.moon_phase;
    uniforms.starlight.value = palette.starlight;
    const turn = new Matrix4().makeRotationAxis(
      towards(fields.pole_altitude, 0),
      fields.star_angle,
    );
    uniforms.toStars.value.setFromMatrix4(turn);
    uniforms.cover.value.set(fields.cloud, fields.cloud_high);
    const wind = new Vector2(fields.wind_east, fields.wind_south)
      .multiplyScalar(2)
      .add(WIND_ALOFT_MS);
    const drift = uniforms.drift.value.addScaledVector(wind, elapsedS / CLOUD_REPEAT_M);
    drift.set(drift.x % 1, drift.y % 1);
  }
}
