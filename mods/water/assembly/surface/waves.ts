// Two trains of waves run before the wind, one along x and one along z, and share its height between them.
import { Vec3, world } from "modyard/sdk";
import { Sea } from "../generated";
import { GRAVITY_MS2 } from "./water";

class Train {
  private readonly radPerM: f32;
  private readonly phaseRad: f32;

  constructor(
    lengthM: f32,
    windMs: f32,
    private readonly share: f32,
  ) {
    const radPerM: f32 = (2 * Mathf.PI) / lengthM;
    // As in deep water.
    const radPerS = Math.sqrt(GRAVITY_MS2 * radPerM);
    this.radPerM = copysign(radPerM, windMs);
    this.phaseRad = (((radPerS * world.tick()) / 60) % (2 * Math.PI)) as f32;
  }

  at(alongM: f32): f32 {
    return this.share * Mathf.sin(this.radPerM * alongM - this.phaseRad);
  }
}

export class Waves {
  private readonly eastward: Train;
  private readonly southward: Train;

  constructor() {
    const eastMs = Sea.world.windEastMs;
    const southMs = Sea.world.windSouthMs;
    const squared = eastMs * eastMs + southMs * southMs;
    const eastShare: f32 = squared > 0 ? (eastMs * eastMs) / squared : 0;
    this.eastward = new Train(9, eastMs, eastShare);
    this.southward = new Train(7, southMs, 1 - eastShare);
  }

  /** Above the water's level, where the waves are `waveM` from crest to trough. */
  heightM(at: Vec3, waveM: f32): f32 {
    return (waveM / 2) * (this.eastward.at(at.x) + this.southward.at(at.z));
  }
}
