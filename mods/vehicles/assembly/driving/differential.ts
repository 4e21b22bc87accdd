// The driven wheels, as the gearbox's one output shaft feels them.
import { spinAfter } from "./tyre";
import { Wheel } from "./wheel";
import { Wheels } from "./wheels";

@unmanaged
export class Differential {
  /** The shaft's speed at the end of the substep if it is not driven, and what 1 N·m·s adds to it. */
  coastingRads: f32 = 0;
  ease: f32 = 0;
  /** The sum of the wheels' shares. What it lacks of 1 is lost on the way. */
  efficiency: f32 = 0;
  private lockedRads: f32 = 0;
  private heaviness: f32 = 0;

  /** Takes it to be open: the shaft turns at the wheels' mean speed. */
  feel(wheels: Wheels): void {
    let shares: f32 = 0;
    let speeds: f32 = 0;
    let ease: f32 = 0;
    let momentumNms: f32 = 0;
    let heaviness: f32 = 0;
    for (let index = 0; index < wheels.count; index++) {
      const wheel = wheels.at(index);
      wheel.driveNms = 0;
      if (wheel.driveShare === 0) continue;
      const share = wheel.driveShare;
      wheel.coastingRads = spinAfter(wheel, 0);
      shares += share;
      speeds += share * wheel.coastingRads;
      ease += (share * share) / wheel.heaviness;
      momentumNms += wheel.heaviness * wheel.coastingRads;
      heaviness += wheel.heaviness;
    }
    this.efficiency = shares;
    if (shares === 0) return;
    this.coastingRads = speeds / shares;
    this.ease = ease / shares;
    this.lockedRads = momentumNms / heaviness;
    this.heaviness = heaviness;
  }

  /** Takes it to be locked instead: the wheels turn as one. */
  lock(): void {
    this.coastingRads = this.lockedRads;
    this.ease = this.efficiency / this.heaviness;
  }

  /** Gives each wheel its share. Then up to `locking` of the impulse moves from faster to slower. */
  distribute(wheels: Wheels, shaftNms: f32, locking: f32): void {
    const togetherRads = this.lockedRads + (shaftNms * this.efficiency) / this.heaviness;
    let wantedNms: f32 = 0;
    for (let index = 0; index < wheels.count; index++) {
      const wheel = wheels.at(index);
      if (wheel.driveShare === 0) continue;
      wheel.driveNms = shaftNms * wheel.driveShare;
      wantedNms += abs(transferTo(wheel, togetherRads));
    }
    if (locking === 0 || wantedNms === 0) return;

    const allowed: f32 =
      locking === Infinity ? 1 : min<f32>((locking * abs(shaftNms)) / wantedNms, 1);
    for (let index = 0; index < wheels.count; index++) {
      const wheel = wheels.at(index);
      if (wheel.driveShare > 0) wheel.driveNms += allowed * transferTo(wheel, togetherRads);
    }
  }
}

/** The further impulse that would bring a wheel to that speed. */
function transferTo(wheel: Wheel, speedRads: f32): f32 {
  return (speedRads - wheel.coastingRads) * wheel.heaviness - wheel.driveNms;
}
