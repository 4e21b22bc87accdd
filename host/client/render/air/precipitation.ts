// Rain or snow: a box of drops that repeats through the world, of which the camera sees the nearest.
import {
  DoubleSide,
  type InstancedBufferGeometry,
  Matrix4,
  type Mesh,
  ShaderMaterial,
  Vector3,
} from "three";
import type { Mount } from "../camera/chase.ts";
import { LAMPS_GLSL } from "../lamps/lamp-grid.ts";
import { quads } from "../quads.ts";
import { ROOFS_GLSL } from "./roofs.ts";
import { AIR_GLSL, type Air } from "./uniforms.ts";

interface Kind {
  most: number;
  /** The rate, in mm/h of water, at which all are drawn. */
  heaviestMmH: number;
  boxM: number;
  fallMs: number;
  widthM: number;
  /** Each is smeared along the way that it goes in this time. */
  smearS: number;
  flutterM: number;
  opacity: number;
}

export const RAIN: Kind = {
  most: 14_000,
  heaviestMmH: 16,
  boxM: 24,
  fallMs: 8,
  widthM: 0.004,
  smearS: 0.045,
  flutterM: 0,
  opacity: 0.36,
};
export const SNOW: Kind = {
  most: 24_000,
  heaviestMmH: 3,
  boxM: 24,
  fallMs: 1.1,
  widthM: 0.022,
  smearS: 0.008,
  flutterM: 0.25,
  opacity: 1,
};

/** Drops fall at whole quarters of the mean speed, so after this many boxes all are back in place. */
const BOXES_IN_CYCLE = 4;
/** The wind's fields are for 10 m up. */
export const WIND_IN_STREET = 0.5;
const NOWHERE = new Matrix4().makeScale(0, 0, 0).setPosition(2, 2, 2);

const VERTEX = /* glsl */ `
  ${AIR_GLSL}
  ${LAMPS_GLSL}
  ${ROOFS_GLSL}
  uniform vec3 travelM;
  uniform vec3 smearM;
  uniform float boxM;
  uniform float widthM;
  uniform float flutterM;
  uniform float opacity;
  uniform float pixelRad;
  uniform mat4 toCabin;
  varying vec2 corner;
  varying vec4 colour;

  void main() {
    vec3 seed = vec3(gl_InstanceID % 173, gl_InstanceID / 173, 7.0);
    vec3 luck = hashOf(seed.yzx + 31.0);
    // Half are in a smaller box, since it is the near ones that show.
    float sideM = gl_InstanceID % 2 == 0 ? boxM : boxM / 3.0;
    vec3 point = hashOf(seed) * sideM + travelM * (0.75 + 0.25 * floor(luck.x * 3.0));
    point.xz += flutterM * sin(airTimeS * (0.8 + luck.yz) + 40.0 * luck.zy);
    vec3 fromEye = mod(point - cameraPosition, sideM) - 0.5 * sideM;
    point = cameraPosition + fromEye;
    float away = length(fromEye);

    // One that is thinner than a pixel is drawn wider and fainter, or it would flicker.
    float trueM = widthM * (0.6 + 0.8 * luck.y);
    float drawnM = max(trueM, 1.5 * pixelRad * away);
    float shown = opacity * sqrt(trueM / drawnM) * openAt(point);
    shown *= smoothstep(0.4, 1.4, away) * (1.0 - smoothstep(0.38 * sideM, 0.5 * sideM, away));
    vec3 inCabin = abs((toCabin * vec4(point, 1.0)).xyz);
    if (max(inCabin.x, max(inCabin.y, inCabin.z)) < 1.0) shown = 0.0;
    colour = vec4(airLight * 1.25 + 0.18 * lamplightAt(point), shown);

    vec3 across = normalize(cross(smearM, fromEye));
    vec3 along = normalize(cross(fromEye, across)) * drawnM + smearM;
    corner = 2.0 * position.xy;
    point += (across * drawnM * position.x + along * position.y) * step(0.004, shown);
    gl_Position = projectionMatrix * viewMatrix * vec4(point, 1.0);
  }
`;

const FRAGMENT = /* glsl */ `
  varying vec2 corner;
  varying vec4 colour;
  void main() {
    gl_FragColor = vec4(colour.rgb, colour.a * (1.0 - smoothstep(0.4, 1.0, length(corner))));
  }
`;

/** Takes the inside of a mount's bounds to the cube from -1 to 1. */
function intoCabin({ bounds, matrix }: Mount): Matrix4 {
  const half = bounds.getSize(new Vector3()).multiplyScalar(0.5);
  const cube = new Matrix4().makeScale(half.x, half.y, half.z).setPosition(bounds.getCenter(half));
  return cube.premultiply(matrix).invert();
}

export interface Viewing {
  /** The angle that a pixel covers. */
  pixelRad: number;
  /** What the player rides, inside which nothing falls. */
  mount: Mount | undefined;
}

export class Precipitation {
  readonly mesh: Mesh<InstancedBufferGeometry>;
  readonly #kind: Kind;
  readonly #uniforms = {
    travelM: { value: new Vector3() },
    smearM: { value: new Vector3() },
    pixelRad: { value: 0 },
    toCabin: { value: NOWHERE },
  };

  constructor(kind: Kind, air: Air) {
    this.#kind = kind;
    const { boxM, widthM, flutterM, opacity } = kind;
    const material = new ShaderMaterial({
      uniforms: {
        ...air,
        ...this.#uniforms,
        boxM: { value: boxM },
        widthM: { value: widthM },
        flutterM: { value: flutterM },
        opacity: { value: opacity },
      },
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    });
    this.mesh = quads(material);
  }

  update(rateMmH: number, windMs: Vector3, elapsedS: number, { pixelRad, mount }: Viewing): void {
    const { most, heaviestMmH, boxM, fallMs, smearS } = this.#kind;
    const count = Math.round(most * Math.sqrt(Math.min(rateMmH / heaviestMmH, 1)));
    this.mesh.geometry.instanceCount = count;
    this.mesh.visible = count > 0;
    if (count === 0) return;
    const uniforms = this.#uniforms;
    const velocity = windMs.clone().multiplyScalar(WIND_IN_STREET).setY(-fallMs);
    const travel = uniforms.travelM.value.addScaledVector(velocity, elapsedS);
    travel.fromArray(travel.toArray().map((metres) => metres % (BOXES_IN_CYCLE * boxM)));
    uniforms.smearM.value = velocity.multiplyScalar(smearS);
    uniforms.pixelRad.value = pixelRad;
    uniforms.toCabin.value = mount ? intoCabin(mount) : NOWHERE;
  }
}
