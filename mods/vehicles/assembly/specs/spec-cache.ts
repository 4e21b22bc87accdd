// Reading a spec takes as much fuel as a dozen ticks of driving, so specs are kept. This is only a
// cache: a fresh instance reads the same ones again.
import { Entity, VehicleBuild } from "modyard/sdk";
import { CarSpec } from "./car-spec";

const MAX_BUILDS: i32 = 512;
const MAX_CARS: i32 = 4096;

class Known {
  constructor(
    readonly fingerprint: i32,
    readonly spec: CarSpec,
  ) {}
}

const byBuild = new Map<string, CarSpec>();
const byCar = new Map<u32, Known>();

function specOfBuild(build: VehicleBuild): CarSpec {
  if (byBuild.has(build.key)) return byBuild.get(build.key);
  if (byBuild.size === MAX_BUILDS) byBuild.clear();
  const spec = new CarSpec(build);
  // A quarantined mod's documents read as empty, but only for a while.
  if (spec.wheels.length > 0) byBuild.set(build.key, spec);
  return spec;
}

/** `fingerprint` is the one in its `car` component, which changes when its build does. */
export function specOf(car: Entity, fingerprint: i32): CarSpec {
  if (byCar.has(car.id)) {
    const known = byCar.get(car.id);
    if (known.fingerprint === fingerprint) return known.spec;
  }
  if (byCar.size === MAX_CARS) byCar.clear();
  const spec = specOfBuild(new VehicleBuild(car));
  if (spec.wheels.length > 0) byCar.set(car.id, new Known(fingerprint, spec));
  return spec;
}
