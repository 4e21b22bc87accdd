// What every shader may know of the sky, the weather and the lamps. One set serves a whole scene.
import { Color, Matrix4, type Texture, Vector2, Vector3 } from "three";
import { noiseTexture } from "../noise.ts";

function uniform<T>(value: T): { value: T } {
  return { value };
}

export class Air {
  readonly airNoise = uniform(noiseTexture());
  readonly airTimeS = uniform(0);
  readonly towardsSun = uniform(new Vector3(0, 1, 0));
  readonly horizon = uniform(new Color());
  /** Added to the horizon under the sun. */
  readonly sunGlow = uniform(new Color());
  /** The mean of the upper sky, clouds and all. */
  readonly overhead = uniform(new Color());
  readonly underfoot = uniform(new Color());
  /** The mean radiance round something that hangs in the open air. */
  readonly airLight = uniform(new Color());
  readonly hazePerM = uniform(0);
  /** From 0 by day to 1 at night. */
  readonly darkness = uniform(0);
  readonly rainShare = uniform(0);
  readonly snowDepthM = uniform(0);
  /** Cover, and colour. */
  readonly leaves = uniform(new Vector2(1, 0));
  /** How far it has risen, and the height of its waves, in metres. */
  readonly river = uniform(new Vector2());
  readonly riverDriftM = uniform(new Vector2());
  /** A later pass mirrors the scene in what is wet. */
  readonly hasMirrors = uniform(false);

  readonly isGroundBare = uniform(true);
  /** Wet, puddles, snow and ice. */
  readonly groundMap = uniform<Texture | null>(null);
  readonly groundArea = uniform(new Vector3());
  readonly mainsMap = uniform<Texture | null>(null);
  readonly mainsArea = uniform(new Vector3());
  readonly roofs = uniform<Texture | null>(null);
  readonly toRoofs = uniform(new Matrix4());

  readonly lampCount = uniform(0);
  readonly lampData = uniform<Texture | null>(null);
  readonly lampCells = uniform<Texture | null>(null);
  readonly lampCorner = uniform(new Vector2());
}

export const AIR_GLSL = /* glsl */ `
  uniform sampler2D airNoise;
  uniform float airTimeS;
  uniform vec3 towardsSun;
  uniform vec3 horizon;
  uniform vec3 sunGlow;
  uniform vec3 overhead;
  uniform vec3 underfoot;
  uniform vec3 airLight;
  uniform float hazePerM;
  uniform float darkness;

  float noiseAt(vec2 at) {
    return texture2D(airNoise, at).r;
  }

  vec3 hashOf(vec3 seed) {
    seed = fract(seed * vec3(0.1031, 0.1030, 0.0973));
    seed += dot(seed, seed.yxz + 33.33);
    return fract((seed.xxy + seed.yxx) * seed.zyx);
  }

  vec3 hazeTowards(vec3 direction) {
    float sunward = clamp(0.5 + 0.5 * dot(direction, towardsSun), 0.0, 1.0);
    sunward *= sunward;
    return horizon + sunGlow * sunward * sunward * sunward;
  }

  // The share of the light from so far off that gets through.
  float clearnessAt(float distanceM) {
    float depth = distanceM * hazePerM;
    return exp(-depth * depth);
  }

  // The sky and the ground, blurred as in a reflection.
  vec3 surroundings(vec3 direction) {
    vec3 sky = mix(hazeTowards(direction), overhead, smoothstep(0.0, 0.5, direction.y));
    return mix(underfoot, sky, smoothstep(-0.15, 0.02, direction.y));
  }
`;
