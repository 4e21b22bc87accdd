// A jointed figure, 1.8 m tall, made of three shapes that every player shares.
import {
  CapsuleGeometry,
  Color,
  type Matrix4,
  MeshStandardMaterial,
  Object3D,
  SphereGeometry,
  Vector3,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import type { Vec3 } from "../../../../kernel/space/pose.ts";
import type { Batches } from "../batches.ts";
import type { Shape } from "../looks/bake.ts";
import { pickBy } from "../noise.ts";
import { type Limb, SHIN_M, type Stance, THIGH_M } from "./stance.ts";

const PALETTES = {
  jacket: [0xd8a023, 0xb5382c, 0x2c6cb0, 0x2f8560, 0xd0662a, 0x74489c, 0x1f8a96],
  trousers: [0x2c3a55, 0x33343a, 0x4d4536],
  skin: [0xe6b798, 0xc98f6a, 0x9a6444, 0x6b442d],
  hair: [0x2a1d15, 0x51331c, 0x8f6a35, 0x8a3c1b, 0x151413],
  shoes: [0xe4e1da],
  trim: [0x24262b],
};

type Dye = keyof typeof PALETTES;
export type Colouring = Record<Dye, Color>;

export function colouringOf(name: string): Colouring {
  const dyes = Object.entries(PALETTES).map(([dye, all]) => [
    dye,
    new Color(pickBy(dye + name, all)),
  ]);
  return Object.fromEntries(dyes);
}

const UPPER_ARM_M = 0.29;
const FOREARM_M = 0.27;

function jointOn(parent: Object3D, at: Vec3): Object3D {
  const joint = new Object3D();
  joint.position.set(...at);
  parent.add(joint);
  return joint;
}

interface Chain {
  upper: Object3D;
  lower: Object3D;
  end: Object3D;
}

function chainOn(parent: Object3D, at: Vec3, upperM: number, lowerM: number): Chain {
  const upper = jointOn(parent, at);
  const lower = jointOn(upper, [0, -upperM, 0]);
  return { upper, lower, end: jointOn(lower, [0, -lowerM, 0]) };
}

/** `side` is -1 for the left, and `fold` is -1 for a knee. */
function bend({ upper, lower }: Chain, limb: Limb, side: number, fold: number): void {
  upper.rotation.set(limb.swingRad, 0, side * limb.spreadRad);
  lower.rotation.x = fold * limb.bendRad;
}

const SIDES = [-1, 1];

/** One figure, posed and drawn once for each player. */
export class Body {
  readonly #material = new MeshStandardMaterial({ roughness: 0.75, userData: { isKeptDry: true } });
  readonly #ball = { geometry: new SphereGeometry(0.5, 16, 12), material: this.#material };
  readonly #block = { geometry: new RoundedBoxGeometry(1, 1, 1, 3, 0.3), material: this.#material };
  readonly #rod = {
    geometry: new CapsuleGeometry(0.5, 2.4, 5, 12).scale(1, 1 / 3.4, 1),
    material: this.#material,
  };
  readonly #flesh: { place: Object3D; shape: Shape; dye: Dye }[] = [];
  readonly #root = new Object3D();
  readonly #hips = jointOn(this.#root, [0, 0, 0]);
  readonly #back = jointOn(this.#hips, [0, 0.05, 0]);
  readonly #head = jointOn(this.#back, [0, 0.56, 0]);
  readonly #legs = SIDES.map((side) => chainOn(this.#hips, [side * 0.09, 0, 0], THIGH_M, SHIN_M));
  readonly #arms = SIDES.map((side) =>
    chainOn(this.#back, [side * 0.215, 0.44, 0], UPPER_ARM_M, FOREARM_M),
  );

  constructor() {
    this.#root.matrixAutoUpdate = false;
    this.#fleshTrunk();
    this.#fleshHead();
    for (const { upper, lower, end } of this.#legs) {
      this.#add(upper, this.#rod, "trousers", [0.17, THIGH_M + 0.16, 0.18], [0, -THIGH_M / 2, 0]);
      this.#add(lower, this.#rod, "trousers", [0.135, SHIN_M + 0.1, 0.145], [0, -0.19, 0]);
      this.#add(end, this.#block, "shoes", [0.115, 0.095, 0.28], [0, -0.033, -0.055]);
    }
    for (const { upper, lower, end } of this.#arms) {
      this.#add(upper, this.#rod, "jacket", [0.125, UPPER_ARM_M + 0.12, 0.13], [0, -0.14, 0]);
      this.#add(lower, this.#rod, "jacket", [0.105, FOREARM_M + 0.05, 0.11], [0, -0.11, 0]);
      this.#add(end, this.#ball, "skin", [0.07, 0.115, 0.09], [0, -0.02, 0]);
    }
  }

  /** `matrix` places the feet or the seat. The head's turn is from the way that it faces. */
  pose(matrix: Matrix4, stance: Stance, headYawRad: number, headPitchRad: number): void {
    this.#root.matrix.copy(matrix);
    this.#hips.position.y = stance.hipsM;
    this.#hips.rotation.set(stance.reclineRad, stance.turnRad, 0, "YXZ");
    this.#back.rotation.x = -stance.leanRad;
    this.#head.rotation.set(headPitchRad + stance.leanRad * 0.7, headYawRad, 0, "YXZ");
    for (const [index, side] of SIDES.entries()) {
      const leg = stance.legs[index];
      bend(this.#legs[index], leg, side, -1);
      bend(this.#arms[index], stance.arms[index], side, 1);
      // The ankle keeps the sole nearly level.
      this.#legs[index].end.rotation.x = 0.7 * (leg.bendRad - leg.swingRad);
    }
    this.#root.updateMatrixWorld(true);
  }

  get rightHand(): Vector3 {
    return new Vector3().setFromMatrixPosition(this.#arms[1].end.matrixWorld);
  }

  draw(batches: Batches, colouring: Colouring, isUnseen: boolean): void {
    for (const { place, shape, dye } of this.#flesh) {
      batches.add(shape, place.matrixWorld, { castsShadow: true, isUnseen, tint: colouring[dye] });
    }
  }

  #fleshTrunk(): void {
    this.#add(this.#hips, this.#block, "trousers", [0.34, 0.22, 0.22], [0, 0.01, 0]);
    this.#add(this.#back, this.#block, "jacket", [0.385, 0.55, 0.25], [0, 0.245, 0]);
    this.#add(this.#back, this.#block, "trim", [0.014, 0.42, 0.02], [0, 0.25, -0.12]);
    // A hood, and a rucksack.
    this.#add(this.#back, this.#ball, "jacket", [0.25, 0.13, 0.22], [0, 0.51, 0.05]);
    this.#add(this.#back, this.#block, "trim", [0.27, 0.35, 0.14], [0, 0.27, 0.16]);
    this.#add(this.#back, this.#block, "trousers", [0.2, 0.15, 0.07], [0, 0.2, 0.225]);
  }

  #fleshHead(): void {
    const head = this.#head;
    this.#add(head, this.#rod, "skin", [0.095, 0.16, 0.095], [0, 0, 0]);
    this.#add(head, this.#ball, "skin", [0.19, 0.24, 0.21], [0, 0.125, -0.01]);
    this.#add(head, this.#ball, "hair", [0.205, 0.2, 0.22], [0, 0.165, 0.012]);
    this.#add(head, this.#ball, "skin", [0.03, 0.045, 0.04], [0, 0.11, -0.113]);
    for (const side of SIDES) {
      this.#add(head, this.#ball, "trim", [0.02, 0.024, 0.014], [side * 0.038, 0.138, -0.103]);
      this.#add(head, this.#ball, "skin", [0.025, 0.055, 0.035], [side * 0.097, 0.12, 0]);
    }
  }

  #add(joint: Object3D, shape: Shape, dye: Dye, size: Vec3, at: Vec3): void {
    const place = jointOn(joint, at);
    place.scale.set(...size);
    this.#flesh.push({ place, shape, dye });
  }
}
