// The ground round the camera is cut into cells, and each lists the lamps that matter most to it.
// So a pixel works out a few lamps, however many there are, and no shader depends on their number.
import {
  DataTexture,
  FloatType,
  RedIntegerFormat,
  RGBAFormat,
  UnsignedShortType,
  type Vector3,
} from "three";
import type { Air } from "../air/uniforms.ts";
import { type Lamp, MAX_LAMPS } from "./lamps.ts";

const CELL_M = 8;
const SIDE = 64;
export const LAMPS_IN_CELL = 12;
const TEXELS_IN_LAMP = 3;
/** The share of a cone's angle that is at full strength. */
const CONE_CORE = 0.35;

export const LAMPS_GLSL = /* glsl */ `
  uniform int lampCount;
  uniform highp sampler2D lampData;
  uniform highp usampler2D lampCells;
  uniform vec2 lampCorner;

  struct Lamp {
    vec3 position;
    float rangeM;
    vec3 candelas;
    vec3 heading;
    // The cosines of the angles at which it starts to fade, and has faded.
    float core;
    float rim;
  };

  Lamp lampNumbered(int number) {
    vec4 place = texelFetch(lampData, ivec2(0, number), 0);
    vec4 light = texelFetch(lampData, ivec2(1, number), 0);
    vec4 cone = texelFetch(lampData, ivec2(2, number), 0);
    return Lamp(place.xyz, place.w, light.rgb, cone.xyz, cone.w, light.w);
  }

  // The number of one of the lamps that reach a point, or -1 once there are no more.
  int lampReaching(vec3 point, int slot) {
    ivec2 cell = ivec2(floor((point.xz - lampCorner) / ${CELL_M}.0));
    if (slot >= min(lampCount, ${LAMPS_IN_CELL}) || min(cell.x, cell.y) < 0 || max(cell.x, cell.y) >= ${SIDE}) return -1;
    return int(texelFetch(lampCells, ivec2(cell.x * ${LAMPS_IN_CELL} + slot, cell.y), 0).r) - 1;
  }

  vec3 lightFrom(Lamp lamp, vec3 point, out vec3 towards) {
    vec3 offset = lamp.position - point;
    float squareM = dot(offset, offset) + 1e-4;
    towards = offset * inversesqrt(squareM);
    float reach = max(1.0 - squareM / (lamp.rangeM * lamp.rangeM), 0.0);
    // A little spills outside the cone, as if off the ground.
    float aim = 0.03 + smoothstep(lamp.rim, lamp.core, -dot(towards, lamp.heading));
    // Lux are worth more to an eye that is used to the dark, but nothing is blinding.
    vec3 light = lamp.candelas * aim * reach * mix(0.02, 0.17, darkness) / (squareM + 1.0);
    return light / (1.0 + max(light.r, max(light.g, light.b)) / 9.0);
  }

  vec3 lamplightAt(vec3 point) {
    vec3 sum = vec3(0.0);
    vec3 towards;
    for (int slot = 0; slot < ${LAMPS_IN_CELL}; slot++) {
      int number = lampReaching(point, slot);
      if (number < 0) break;
      sum += lightFrom(lampNumbered(number), point, towards);
    }
    return sum;
  }
`;

export class LampGrid {
  readonly #air: Air;
  readonly #data = new Float32Array(MAX_LAMPS * TEXELS_IN_LAMP * 4);
  /** Each lamp's number and one, strongest first. */
  readonly #cells = new Uint16Array(SIDE * SIDE * LAMPS_IN_CELL);
  readonly #strengths = new Float32Array(this.#cells.length);
  readonly #textures = [
    new DataTexture(this.#data, TEXELS_IN_LAMP, MAX_LAMPS, RGBAFormat, FloatType),
    new DataTexture(this.#cells, SIDE * LAMPS_IN_CELL, SIDE, RedIntegerFormat, UnsignedShortType),
  ];

  constructor(air: Air) {
    this.#air = air;
    [air.lampData.value, air.lampCells.value] = this.#textures;
    for (const texture of this.#textures) texture.needsUpdate = true;
  }

  update(lamps: readonly Lamp[], { x, z }: Vector3): void {
    this.#air.lampCount.value = lamps.length;
    if (lamps.length === 0) return;
    const cornerOf = (metres: number): number => (Math.round(metres / CELL_M) - SIDE / 2) * CELL_M;
    this.#air.lampCorner.value.set(cornerOf(x), cornerOf(z));
    this.#cells.fill(0);
    this.#strengths.fill(0);
    for (const [number, lamp] of lamps.entries()) {
      this.#describe(lamp, number);
      this.#spread(lamp, number);
    }
    for (const texture of this.#textures) texture.needsUpdate = true;
  }

  #describe({ position, colour, candelas, rangeM, cone }: Lamp, number: number): void {
    const [rim, core] = cone
      ? [1, CONE_CORE].map((share) => Math.cos(share * cone.halfAngleRad))
      : [-3, -2];
    const light = colour.map((share) => share * candelas);
    const texels = [...position, rangeM, ...light, rim, ...(cone?.direction ?? [0, 0, 0]), core];
    this.#data.set(texels, number * texels.length);
  }

  #spread({ position, candelas, rangeM }: Lamp, number: number): void {
    const corner = this.#air.lampCorner.value;
    const [x, z] = [(position.x - corner.x) / CELL_M, (position.z - corner.y) / CELL_M];
    const reach = rangeM / CELL_M;
    const first = (middle: number): number => Math.max(Math.floor(middle - reach), 0);
    const last = (middle: number): number => Math.min(Math.floor(middle + reach), SIDE - 1);
    for (let row = first(z); row <= last(z); row++) {
      for (let column = first(x); column <= last(x); column++) {
        const across = Math.max(column - x, x - column - 1, 0);
        const down = Math.max(row - z, z - row - 1, 0);
        const square = across * across + down * down;
        if (square < reach * reach)
          this.#list(row * SIDE + column, number, candelas / (square + 0.1));
      }
    }
  }

  #list(cell: number, number: number, strength: number): void {
    const [cells, strengths] = [this.#cells, this.#strengths];
    const first = cell * LAMPS_IN_CELL;
    let slot = first + LAMPS_IN_CELL - 1;
    if (strengths[slot] >= strength) return;
    for (; slot > first && strengths[slot - 1] < strength; slot--) {
      cells[slot] = cells[slot - 1];
      strengths[slot] = strengths[slot - 1];
    }
    cells[slot] = number + 1;
    strengths[slot] = strength;
  }
}
