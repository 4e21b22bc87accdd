// A body's build, as a bending of the space round the mannequin. Clothes bend with the skin, so
// that any of them fits anyone. Nothing here changes the size of the head against the body.
import { MathUtils } from "three";
import type { BodyComponent } from "../../../../kernel/formats/documents.ts";
import type { Vec3 } from "../../../../kernel/space/pose.ts";
import { type FacePreset, presetOf } from "../../../looks/look.ts";
import { fromArm, HIP_M, LEG_OUT_M, SHOULDER, toArm } from "../../../looks/mannequin/forms.ts";
import { type Hold, rightShareAt, sharesAt, sideOf } from "./rigging.ts";

const { smoothstep, lerp, clamp } = MathUtils;

/** How much wider the jaw is than the mannequin's, and how much longer the chin. */
const JAWS: Record<FacePreset, [wider: number, longer: number]> = {
  plain: [0, 0],
  round: [0.16, -0.05],
  long: [-0.05, 0.14],
  square: [0.26, 0.05],
  sharp: [-0.18, 0.06],
  soft: [-0.04, -0.07],
};

const CHEEK_M = 1.66;
const COLLAR_M = 1.5;

/** 1 at `middle`, and nothing from `reach` away. */
function bump(y: number, middle: number, reach: number): number {
  return 1 - smoothstep(Math.abs(y - middle), 0, reach);
}

export class Physique {
  /** Of the legs, against the mannequin's. */
  readonly legScale: number;
  /** What the arms need, beyond the mannequin's, to hang clear of the hips. */
  readonly armSpreadRad: number;
  /** Each from -0.5 to 0.5. */
  readonly #masc: number;
  readonly #weight: number;
  readonly #muscle: number;
  readonly #jaw: [number, number];

  constructor(body: BodyComponent) {
    const { masc, weight, muscle, proportions } = body.morphs;
    [this.#masc, this.#weight, this.#muscle] = [masc - 0.5, weight - 0.5, muscle - 0.5];
    this.#jaw = JAWS[presetOf(body)];
    this.legScale = lerp(0.96, 1.05, proportions);
    this.armSpreadRad = 0.05 + 0.12 * this.#weight - 0.08 * this.#masc;
  }

  bend(point: Vec3, hold: Hold): Vec3 {
    const { head, trunk, arm, leg } = sharesAt(point, hold);
    const bent: [number, number, number] = [0, 0, 0];
    const mix = (share: number, place: Vec3): void => {
      for (let axis = 0; axis < 3; axis++) bent[axis] += share * place[axis];
    };
    if (head > 0) mix(head, this.#head(point));
    if (trunk > 0) mix(trunk, this.#trunk(point));
    if (arm > 0) mix(arm, this.#arm(point));
    if (leg > 0) mix(leg, this.#leg(point));
    return bent;
  }

  #rise(y: number): number {
    const hipM = HIP_M * this.legScale;
    if (y < HIP_M) return y * this.legScale;
    return y > COLLAR_M ? y : MathUtils.mapLinear(y, HIP_M, COLLAR_M, hipM, COLLAR_M);
  }

  #widthAt(y: number): number {
    const belowNeck = 1 - 0.6 * smoothstep(y, 1.46, 1.52);
    const shoulders = smoothstep(y, 1.15, 1.4);
    const hips = 1 - smoothstep(y, 0.93, 1.05);
    const fat = this.#weight * (0.42 - 0.2 * shoulders + 0.16 * bump(y, 1.08, 0.2));
    const frame = this.#masc * (0.17 * shoulders + 0.16 * bump(y, 1.1, 0.16) - 0.12 * hips);
    return 1 + belowNeck * (fat + frame + 0.14 * this.#muscle * shoulders);
  }

  #head([x, y, z]: Vec3): Vec3 {
    const [wider, longer] = this.#jaw;
    const jaw = 1 - smoothstep(y, 1.57, CHEEK_M + 0.03);
    const width = 1 + jaw * (wider + 0.1 * this.#masc + 0.14 * this.#weight);
    return [x * width, y - longer * clamp(CHEEK_M - y, 0, 0.1), z];
  }

  #trunk([x, y, z]: Vec3): Vec3 {
    const front = clamp(-z / 0.1, 0, 1);
    const depth = 1 + 0.3 * this.#weight + 0.2 * this.#muscle * bump(y, 1.32, 0.2);
    const bellyM = 0.09 * Math.max(0, this.#weight) * bump(y, 1.1, 0.22);
    const bustM = 0.06 * Math.max(0, 0.05 - this.#masc) * bump(y, 1.3, 0.13);
    const behind = lerp(depth, 1, smoothstep(y, 1.46, 1.52)) * z - front * (bellyM + bustM);
    return [x * this.#widthAt(y), this.#rise(y), behind];
  }

  #arm(point: Vec3): Vec3 {
    const side = sideOf(point);
    const [across, along, deep] = toArm(side, point);
    const bulk = 0.36 * this.#weight + 0.36 * this.#muscle + 0.16 * this.#masc;
    const girth = 1 + bulk * lerp(0.2, 1, smoothstep(along, -0.55, -0.25));
    const [x, y, z] = fromArm(side, [across * girth, along, deep * girth]);
    const outM = side * SHOULDER.outM * (this.#widthAt(SHOULDER.upM) - 1);
    return [x + outM, y + this.#rise(SHOULDER.upM) - SHOULDER.upM, z];
  }

  #leg(point: Vec3): Vec3 {
    const [x, y, z] = point;
    const axisM = LEG_OUT_M * (2 * rightShareAt(point) - 1);
    const hips = this.#widthAt(0.9);
    const fleshy = smoothstep(y, 0.1, 0.5);
    const depth = 1 + fleshy * (0.3 * this.#weight + 0.14 * this.#muscle * bump(y, 0.55, 0.35));
    return [axisM * hips + (x - axisM) * lerp(1, hips, fleshy), this.#rise(y), z * depth];
  }
}
