import { Entity } from "modyard/sdk";
import { WheelSpec } from "../specs/wheel-spec";
import { Lever } from "./lever";
import { Shaft } from "./shaft";

/** One wheel's working figures for one tick. What must last longer is kept in components. */
@unmanaged
export class Wheel extends Shaft {
  /** Out of the ground, the way that it rolls, and to its right. */
  readonly normal: Lever = new Lever();
  readonly along: Lever = new Lever();
  readonly across: Lever = new Lever();

  /** Its spec's, copied so that the substeps need not look there. */
  inertiaKgM2: f32 = 0;

  isLost: bool = false;
  isFlat: bool = false;
  isGrounded: bool = false;
  /** What it is on, unless that is the base world. */
  floor: Entity = Entity.NONE;
  isFloorMoving: bool = false;
  radiusM: f32 = 0;
  compressionM: f32 = 0;
  /** The friction of the ground, as this tyre finds it. */
  friction: f32 = 0;
  loadN: f32 = 0;
  /** The half-axes of its friction ellipse. */
  gripAlongN: f32 = 0;
  gripAcrossN: f32 = 0;

  spinRads: f32 = 0;
  /** As multiples of the slip at which the tyre grips best: wheelspin, and all slip together. */
  slipAlong: f32 = 0;
  slip: f32 = 0;
  /** For this substep: the ground's speed under it, and N·s for each m/s of slip that is left. */
  groundMs: f32 = 0;
  biteAlong: f32 = 0;
  biteAcross: f32 = 0;
  /** What resists its turning throughout the tick, and what anti-lock brakes may add. */
  dragNm: f32 = 0;
  pedalNm: f32 = 0;
  /** The most that its brake can give in this substep. */
  brakeNms: f32 = 0;

  constructor(public spec: WheelSpec) {
    super();
  }
}
