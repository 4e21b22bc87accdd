import { Entity } from "modyard/sdk";
import { WheelSpec } from "../specs/wheel-spec";
import { Lever } from "./chassis";

/** One wheel's working figures for one tick. What must last longer is kept in components. */
export class Wheel {
  /** Out of the ground, the way that it rolls, and to its right. */
  readonly normal: Lever = new Lever();
  readonly along: Lever = new Lever();
  readonly across: Lever = new Lever();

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
  /** Angular impulses for this substep. The brake's is the most that it can give. */
  driveNms: f32 = 0;
  brakeNms: f32 = 0;
  /** How it would end the substep if it were not driven, and the N·m·s that add 1 rad/s to that. */
  coastingRads: f32 = 0;
  heaviness: f32 = 0;

  constructor(public spec: WheelSpec) {}
}
