// One dressed body and its bones.
import { Bone, type Color, type Matrix4, Object3D, Vector3 } from "three";
import type { Vec3 } from "../../../../kernel/space/pose.ts";
import type { Look } from "../../../looks/look.ts";
import {
  ANKLE_M,
  ARM_OUT_RAD,
  FOREARM_M,
  fromArm,
  HEIGHT_M,
  HIP_M,
  KNEE_M,
  LEG_OUT_M,
  NECK_M,
  SIDES,
  UPPER_ARM_M,
  WAIST_M,
} from "../../../looks/mannequin/forms.ts";
import { type Costume, costumeOf, type Worn, wornAt } from "./costume.ts";
import type { Garments } from "./garments.ts";
import { Physique } from "./physique.ts";
import { BONE } from "./rigging.ts";
import type { Limb, Stance } from "./stance.ts";

/** Levels of detail are chosen again once the distance has changed by this factor. */
const DETAIL_SLACK = 1.2;
const TO_THE_GRIP_M = FOREARM_M + 0.06;

/** `side` is -1 for the left, and `fold` is -1 for a knee. */
function bend(upper: Bone, lower: Bone, limb: Limb, side: number, fold: number): void {
  upper.rotation.set(limb.swingRad, 0, side * limb.spreadRad);
  lower.rotation.x = fold * limb.bendRad;
}

export class Figure {
  readonly look: Look;
  readonly team: Color | undefined;
  /** In the order of `BONE`. */
  readonly bones: Bone[] = [];
  /** From the pose of the mannequin to each bone's own frame. */
  readonly inverses: Matrix4[];
  readonly #physique: Physique;
  readonly #root = new Object3D();
  #dressed: { garments: Garments; distanceM: number; worn: Worn[]; costume: Costume } | undefined;

  constructor(look: Look, team?: Color) {
    this.look = look;
    this.team = team;
    this.#physique = new Physique(look.body);
    this.#root.matrixAutoUpdate = false;
    const hips = this.#joint(BONE.hips, this.#root, [0, HIP_M, 0]);
    const back = this.#joint(BONE.back, hips, [0, WAIST_M, 0]);
    this.#joint(BONE.head, back, [0, NECK_M, 0]);
    for (const [offset, side] of SIDES.entries()) {
      const onLeg = (y: number): Vec3 => [side * LEG_OUT_M, y, 0];
      const thigh = this.#joint(BONE.thigh + offset, hips, onLeg(HIP_M), onLeg(KNEE_M));
      const shin = this.#joint(BONE.shin + offset, thigh, onLeg(KNEE_M));
      this.#joint(BONE.foot + offset, shin, onLeg(ANKLE_M));
      const elbow = fromArm(side, [0, -UPPER_ARM_M, 0]);
      const arm = this.#joint(BONE.upperArm + offset, back, fromArm(side, [0, 0, 0]), elbow);
      arm.rotation.z = side * ARM_OUT_RAD;
      this.#joint(BONE.forearm + offset, arm, elbow);
    }
    this.#root.updateMatrixWorld(true);
    this.inverses = this.bones.map(({ matrixWorld }) => matrixWorld.clone().invert());
  }

  /** The same list for as long as it looks the same. */
  costume(garments: Garments, distanceM: number): Costume {
    const last = this.#dressed?.garments === garments ? this.#dressed : undefined;
    const factor = (distanceM + 1) / ((last?.distanceM ?? 0) + 1);
    if (last && factor < DETAIL_SLACK && factor > 1 / DETAIL_SLACK) return last.costume;
    const worn = wornAt(garments, this.look, distanceM);
    const isSame =
      last?.worn.length === worn.length &&
      worn.every(({ swatches }, at) => swatches === last.worn[at].swatches);
    const costume = isSame
      ? last.costume
      : costumeOf(garments, this.look, worn, this.#physique, this.team);
    this.#dressed = { garments, distanceM, worn, costume };
    return costume;
  }

  /** `matrix` places the feet or the seat. The head's turn is from the way that it faces. */
  pose(matrix: Matrix4, stance: Stance, headYawRad: number, headPitchRad: number): void {
    const { bones } = this;
    const { legScale, armSpreadRad } = this.#physique;
    const heightM = Math.min(this.look.body.heightM, stance.isUnderRoof ? HEIGHT_M : Infinity);
    this.#root.matrix.copy(matrix).scale(new Vector3().setScalar(heightM / HEIGHT_M));
    bones[BONE.hips].position.y = stance.hipsM * legScale;
    bones[BONE.hips].rotation.set(stance.reclineRad, stance.turnRad, 0, "YXZ");
    const twistRad = stance.twistRad ?? 0;
    bones[BONE.back].rotation.set(-stance.leanRad, twistRad, 0);
    bones[BONE.head].rotation.set(
      headPitchRad + stance.leanRad * 0.7,
      headYawRad - twistRad,
      0,
      "YXZ",
    );
    for (const [offset, side] of SIDES.entries()) {
      const [leg, arm] = [stance.legs[offset], stance.arms[offset]];
      bend(bones[BONE.thigh + offset], bones[BONE.shin + offset], leg, side, -1);
      const clear = { ...arm, spreadRad: arm.spreadRad + armSpreadRad };
      bend(bones[BONE.upperArm + offset], bones[BONE.forearm + offset], clear, side, 1);
      // The ankle keeps the sole nearly level.
      bones[BONE.foot + offset].rotation.x = 0.7 * (leg.bendRad - leg.swingRad);
    }
    this.#root.updateMatrixWorld(true);
  }

  /** These are in the world, as last posed. */
  get rightHand(): Vector3 {
    return new Vector3(0, -TO_THE_GRIP_M, 0).applyMatrix4(this.bones[BONE.forearm + 1].matrixWorld);
  }

  get crown(): Vector3 {
    return new Vector3(0, HEIGHT_M - NECK_M, 0).applyMatrix4(this.bones[BONE.head].matrixWorld);
  }

  /** `limb` is a point that belongs wholly to the limb, which shows how far out the build sets it. */
  #joint(index: number, parent: Object3D, at: Vec3, limb = at): Bone {
    const place = new Vector3(...this.#physique.bend(at, "nearest"));
    place.x = at[0] + this.#physique.bend(limb, "nearest")[0] - limb[0];
    const bone = new Bone();
    bone.position.copy(parent.worldToLocal(place));
    parent.add(bone);
    this.bones[index] = bone;
    return bone;
  }
}
