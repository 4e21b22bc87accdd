import { END, Shaft } from "./shaft";

/** One shaft that drives several: an axle's wheels, or a vehicle's axles. */
@unmanaged
export class Differential extends Shaft {
  /** The share of its torque that it can move from faster outputs to slower, or infinity. */
  private locking: f32 = 0;
  private first: Shaft = END;
  /** How its outputs would end the substep as one, undriven, and their heaviness together. */
  private lockedRads: f32 = 0;
  private lockedHeaviness: f32 = 0;

  reset(locking: f32): void {
    this.locking = locking;
    this.first = END;
    this.driveShare = 0;
  }

  connect(output: Shaft): void {
    output.sibling = this.first;
    this.first = output;
    this.driveShare += output.driveShare;
  }

  /** Unless it is locked, it is taken to be open: it turns at its outputs' mean speed. */
  feel(): void {
    let speeds: f32 = 0;
    let ease: f32 = 0;
    let momentumNms: f32 = 0;
    let heaviness: f32 = 0;
    for (let output = this.first; output !== END; output = output.sibling) {
      const share = output.driveShare / this.driveShare;
      speeds += share * output.coastingRads;
      ease += (share * share) / output.heaviness;
      momentumNms += output.heaviness * output.coastingRads;
      heaviness += output.heaviness;
    }
    const isLocked = this.locking === Infinity;
    this.lockedRads = momentumNms / heaviness;
    this.lockedHeaviness = heaviness;
    this.coastingRads = isLocked ? this.lockedRads : speeds;
    this.heaviness = isLocked ? heaviness : 1 / ease;
  }

  /** Gives each output its share of `driveNms`. Then some may move from faster to slower. */
  distribute(): void {
    for (let output = this.first; output !== END; output = output.sibling) {
      output.driveNms = this.driveNms * (output.driveShare / this.driveShare);
    }
    if (this.locking > 0) this.holdTogether();
  }

  private holdTogether(): void {
    const togetherRads = this.lockedRads + this.driveNms / this.lockedHeaviness;
    let wantedNms: f32 = 0;
    for (let output = this.first; output !== END; output = output.sibling) {
      wantedNms += abs(transferTo(output, togetherRads));
    }
    if (wantedNms === 0) return;
    const mostNms = this.locking === Infinity ? wantedNms : this.locking * abs(this.driveNms);
    const allowed = min<f32>(mostNms / wantedNms, 1);
    for (let output = this.first; output !== END; output = output.sibling) {
      output.driveNms += allowed * transferTo(output, togetherRads);
    }
  }
}

/** The further impulse that would bring it to that speed. */
function transferTo(shaft: Shaft, speedRads: f32): f32 {
  return (speedRads - shaft.coastingRads) * shaft.heaviness - shaft.driveNms;
}
