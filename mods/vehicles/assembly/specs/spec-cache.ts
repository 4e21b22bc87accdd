// Reading a spec takes as much fuel as several ticks of driving, so specs are kept. This is only a
// cache: a fresh instance reads the same ones again, in `warm`.
import { Entity, VehicleBuild } from "modyard/sdk";
import { Known } from "../generated";
import { CarSpec } from "./car-spec";

const FEWEST_SWEPT: i32 = 256;

class Entry {
  constructor(
    readonly car: Entity,
    readonly fingerprint: i32,
    readonly key: string,
    readonly spec: CarSpec,
  ) {}
}

const byBuild = new Map<string, CarSpec>();
const byCar = new Map<u32, Entry>();
let sweepAt = FEWEST_SWEPT;

/** Forgets only what no vehicle uses, since reading all the rest again would not fit in a tick. */
function sweep(): void {
  byBuild.clear();
  const entries = byCar.values();
  for (let index = 0; index < entries.length; index++) {
    const entry = entries[index];
    if (entry.car.exists) byBuild.set(entry.key, entry.spec);
    else byCar.delete(entry.car.id);
  }
  sweepAt = max(2 * (byCar.size + byBuild.size), FEWEST_SWEPT);
}

/** `fingerprint` is the one in its `car` component, which changes when its build does. */
export function specOf(car: Entity, fingerprint: i32): CarSpec {
  if (byCar.has(car.id)) {
    const entry = byCar.get(car.id);
    if (entry.fingerprint === fingerprint) return entry.spec;
  }
  if (byCar.size + byBuild.size >= sweepAt) sweep();
  const build = new VehicleBuild(car);
  const spec = byBuild.has(build.key) ? byBuild.get(build.key) : new CarSpec(build);
  // A quarantined mod's documents read as empty, but only for a while.
  if (spec.wheels.length === 0) return spec;
  byBuild.set(build.key, spec);
  byCar.set(car.id, new Entry(car, fingerprint, build.key, spec));
  return spec;
}

/**
 * A new build is left for `drive` to read, as it was in the instance before. So if reading it is
 * what used up a tick's fuel, that happens again, and its mod is found to be the cause.
 */
export function warm(cars: Known): void {
  while (cars.next()) if (!cars.isNewBuild) specOf(cars.entity, cars.fingerprint);
}
