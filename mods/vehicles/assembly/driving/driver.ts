// From a player's controls to pedals and steering.
import { Action, approach, Controls } from "modyard/sdk";
import { Cars } from "../generated";
import { CarSpec } from "../specs/car-spec";
import { REVERSE } from "../specs/drivetrain-spec";

/** Below this, the brake selects reverse, and a vehicle that is not being driven is held. */
const CRAWL_MS: f32 = 0.8;
/** How hard a vehicle brakes when its driver jumps out. */
const ABANDONED_BRAKE: f32 = 0.25;
const MIN_NITRO: f32 = 0.25;

@unmanaged
export class Driver {
  isPresent: bool = false;
  /** From -1 (right) to 1, before any assist. */
  steering: f32 = 0;
  /** In the direction of the gear that is selected. */
  throttle: f32 = 0;
  brake: f32 = 0;
  /** It is at a standstill, and the brakes keep it there. */
  isHolding: bool = false;
  hasHandbrakeOn: bool = false;
  /** Up or down a gear, for a manual gearbox. */
  shift: i32 = 0;

  read(car: Cars, spec: CarSpec, forwardMs: f32, dt: f32): void {
    const controls = Controls.of(car.entity);
    this.isPresent = !controls.player.isNone;
    this.steering = -controls.right;
    this.hasHandbrakeOn = controls.isDown(Action.Jump);
    this.shift =
      i32(controls.wasPressed(Action.Primary)) - i32(controls.wasPressed(Action.Secondary));
    car.isHooting = controls.isDown(Action.Alt);
    if (controls.wasPressed(Action.Crouch)) car.isLightSwitched = !car.isLightSwitched;

    this.workPedals(car, controls, forwardMs);
    const assists = spec.assists;
    car.throttle = this.throttle;
    car.brake = min(this.brake, car.brake + dt / assists.brakeRampS);
    const regained =
      car.rearGrip + ((1 - assists.handbrakeRearGrip) * dt) / assists.handbrakeGripReturnS;
    car.rearGrip = this.hasHandbrakeOn ? assists.handbrakeRearGrip : min<f32>(regained, 1);
    if (assists.hasNitro) this.boost(car, spec, controls.isDown(Action.Sprint), dt);
  }

  /** One key both brakes and reverses, so the pedals change places in reverse. */
  private workPedals(car: Cars, controls: Controls, forwardMs: f32): void {
    if (controls.brake > 0 && controls.throttle === 0 && forwardMs < CRAWL_MS) car.gear = REVERSE;
    const wantsForward = controls.throttle > 0 && controls.brake === 0 && forwardMs > -CRAWL_MS;
    if (wantsForward && car.gear === REVERSE) car.gear = 1;

    const isReversing = car.gear === REVERSE;
    this.throttle = isReversing ? controls.brake : controls.throttle;
    this.brake = isReversing ? controls.throttle : controls.brake;
    if (!this.isPresent) this.brake = ABANDONED_BRAKE;
    this.isHolding = this.throttle === 0 && abs(forwardMs) < CRAWL_MS;
  }

  private boost(car: Cars, spec: CarSpec, isAsked: bool, dt: f32): void {
    const hasEnough = car.nitro > (car.isBoosting ? 0 : MIN_NITRO);
    car.isBoosting = isAsked && hasEnough && this.throttle > 0;
    car.nitro = car.isBoosting
      ? approach(car.nitro, 0, dt / spec.assists.nitroDrainS)
      : approach(car.nitro, 1, dt / spec.assists.nitroRechargeS);
  }
}
