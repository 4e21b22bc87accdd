// From the gearbox to the wheels: a differential for each driven axle, and one between them.
import { CarSpec } from "../specs/car-spec";
import { Differential } from "./differential";
import { spinAfter } from "./tyre";
import { MAX_WHEELS, Wheels } from "./wheels";

const centre = new Differential();
const driven = new StaticArray<Differential>(MAX_WHEELS);
for (let index = 0; index < MAX_WHEELS; index++) driven[index] = new Differential();

@unmanaged
export class Axles {
  private count: i32 = 0;

  /** What the gearbox turns. What its share lacks of 1 is lost on the way. */
  @inline get input(): Differential {
    return this.count === 1 ? unchecked(driven[0]) : centre;
  }

  /** For the tick. A wheel that has come off is left out. */
  connect(spec: CarSpec, wheels: Wheels): void {
    centre.reset(spec.centreLocking);
    this.count = 0;
    for (let index = 0; index < spec.drivenAxles.length; index++) {
      const axle = spec.drivenAxles[index];
      const differential = driven[this.count];
      differential.reset(axle.locking);
      for (let member = 0; member < axle.wheels.length; member++) {
        const wheel = wheels.at(axle.wheels[member]);
        if (!wheel.isLost) differential.connect(wheel);
      }
      if (differential.driveShare === 0) continue;
      centre.connect(differential);
      this.count++;
    }
  }

  /** Works out how the input would end the substep, from the wheels inwards. */
  feel(wheels: Wheels): void {
    for (let index = 0; index < wheels.count; index++) {
      const wheel = wheels.at(index);
      if (wheel.driveShare > 0) wheel.coastingRads = spinAfter(wheel, 0);
    }
    for (let index = 0; index < this.count; index++) unchecked(driven[index]).feel();
    if (this.count > 1) centre.feel();
  }

  /** Sets each driven wheel's `driveNms`, from the gearbox outwards. */
  turn(gearboxNms: f32): void {
    this.input.driveNms = gearboxNms * this.input.driveShare;
    if (this.count > 1) centre.distribute();
    for (let index = 0; index < this.count; index++) unchecked(driven[index]).distribute();
  }
}
