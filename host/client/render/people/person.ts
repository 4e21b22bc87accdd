import { Color, MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import { wrapAngle } from "../../../../kernel/space/angles.ts";
import type { Look } from "../../../looks/look.ts";
import type { PlayerView } from "../../../runtime/frames/frame.ts";
import { Track } from "../motion/track.ts";
import { Figure } from "./figure.ts";
import { aiming, type Movement, onFoot, seated, strideM } from "./stance.ts";
import { standInLook } from "./stand-in-look.ts";

const UP = new Vector3(0, 1, 0);
const EASE_PER_S = 12;
const MAX_NECK_RAD = 1.1;
const EYE_HEIGHT_M = { crouched: 1.05, upright: 1.5 };

function heading(yawRad: number): Quaternion {
  return new Quaternion().setFromAxisAngle(UP, yawRad);
}

export interface Gaze {
  yawRad: number;
  pitchRad: number;
}

/** One player, between frames. */
export class Person {
  view: PlayerView;
  figure: Figure;
  /** Its rotation is the seat's heading. */
  readonly feet = new Track();
  readonly eye = new Track();
  readonly #movement: Movement = { phaseRad: 0, speedMs: 0, crouch: 0, airborne: 0 };
  readonly #standIn: Look;
  #facingRad: number;

  constructor(view: PlayerView) {
    this.view = view;
    this.#standIn = standInLook(view.entity);
    this.figure = new Figure(this.#standIn);
    this.#facingRad = view.yawRad;
  }

  update(view: PlayerView, tick: number, previousTick: number): void {
    this.view = view;
    const seatHeading = heading(view.seat?.yawRad ?? view.yawRad);
    this.feet.add(tick, previousTick, new Vector3(...view.position), seatHeading);
    this.eye.add(tick, previousTick, new Vector3(...view.eye), new Quaternion());
  }

  dress(look = this.#standIn): void {
    const team = this.view.team && new Color(...this.view.team.colour);
    const isSame = look === this.figure.look && team?.getHex() === this.figure.team?.getHex();
    if (!isSame) this.figure = new Figure(look, team);
  }

  get speedMs(): number {
    return this.#movement.speedMs;
  }

  /** `mount` is the pose of what they sit in. */
  pose(tick: number, elapsedS: number, gaze: Gaze, mount?: Track): void {
    const { seat, holding } = this.view;
    const feet = this.feet.at(tick);
    this.#move(elapsedS, gaze);
    const mountUp = UP.clone().applyQuaternion(mount?.rotation ?? new Quaternion());
    const seatHeightM = mount ? feet.position.clone().sub(mount.position).dot(mountUp) : 1;
    let stance = seat ? seated(seat.pose, this.speedMs, seatHeightM) : onFoot(this.#movement);
    if (holding !== undefined) stance = aiming(stance, gaze.pitchRad);

    const rotation = seat ? feet.rotation.clone() : heading(this.#facingRad);
    rotation.premultiply(new Quaternion().setFromUnitVectors(UP, mountUp));
    const matrix = new Matrix4().makeRotationFromQuaternion(rotation).setPosition(feet.position);
    const neckRad = wrapAngle(gaze.yawRad - this.#facingRad - stance.turnRad);
    const headYawRad = MathUtils.clamp(neckRad, -MAX_NECK_RAD, MAX_NECK_RAD);
    this.figure.pose(matrix, stance, headYawRad, gaze.pitchRad * 0.6);
  }

  #move(elapsedS: number, gaze: Gaze): void {
    const { velocity, grounded, seat, holding, eye, position } = this.view;
    const movement = this.#movement;
    const ease = (from: number, to: number): number =>
      MathUtils.damp(from, to, EASE_PER_S, elapsedS);
    const [east, , south] = velocity;
    const { crouched, upright } = EYE_HEIGHT_M;
    movement.speedMs = ease(movement.speedMs, Math.hypot(east, south));
    movement.airborne = ease(movement.airborne, grounded || seat ? 0 : 1);
    const crouch = seat ? 0 : 1 - MathUtils.smoothstep(eye[1] - position[1], crouched, upright);
    movement.crouch = ease(movement.crouch, crouch);

    // A walker faces along their path, or backs along it, unless they are aiming.
    const isMoving = Math.hypot(east, south) > 0.3;
    const pathRad = isMoving ? Math.atan2(-east, -south) : gaze.yawRad;
    const isBacking = Math.abs(wrapAngle(pathRad - gaze.yawRad)) > 0.6 * Math.PI;
    const walkingRad = isBacking ? pathRad + Math.PI : pathRad;
    const wantedRad = seat?.yawRad ?? (holding === undefined ? walkingRad : gaze.yawRad);
    const turnRad = wrapAngle(wantedRad - this.#facingRad);
    this.#facingRad += seat ? turnRad : ease(0, turnRad);
    const strides = (movement.speedMs * elapsedS) / strideM(movement.speedMs);
    movement.phaseRad += 2 * Math.PI * (isBacking ? -strides : strides);
  }
}
