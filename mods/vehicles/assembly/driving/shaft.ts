/** Something that turns and can be driven, for one substep: a wheel, or a differential. */
@unmanaged
export class Shaft {
  /** Of the engine's torque. */
  driveShare: f32 = 0;
  /** How it would end the substep if it were not driven. */
  coastingRads: f32 = 0;
  /** Its inertia, with that of as much of the vehicle as the tyres tie to it. */
  heaviness: f32 = 0;
  driveNms: f32 = 0;
  /** The next that the same differential drives, or `END`. */
  sibling: Shaft = this;
}

export const END = new Shaft();
