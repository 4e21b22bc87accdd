import type { VehicleComponent } from "../../../../kernel/formats/documents.ts";
import { quote } from "../../documents/quote.ts";
import type { Definitions } from "../documents/definitions.ts";
import { repeatsIn } from "../repeats.ts";
import type { ResolvedClass } from "./class-table.ts";
import type { Finding } from "./finding.ts";

const VEHICLE = "/components/vehicle";
/** Lets three shares of 0.3334 pass. */
const SHARE_TOLERANCE = 1e-3;
const NEEDED_BY_BASE = {
  wheeled: "wheels",
  twowheel: "wheels",
  rail: "rail",
  boat: "boat",
  rotor: undefined,
} as const;

/** The component through which a mod gets the authority to move each base. */
const MOVED_AS = {
  wheeled: "road_vehicle",
  twowheel: "road_vehicle",
  rail: "rail_vehicle",
  boat: "boat_vehicle",
  rotor: "rotor_vehicle",
} as const;

function fault(pointer: string, message: string, severity?: "warning"): Finding {
  return { pointer: VEHICLE + pointer, code: "bad-vehicle", message, severity };
}

function* findMissingKeys(vehicle: VehicleComponent, resolved: ResolvedClass): Iterable<Finding> {
  const needed = NEEDED_BY_BASE[vehicle.base];
  if (needed && !vehicle[needed]) {
    yield fault("/base", `a "${vehicle.base}" vehicle needs "${needed}". Add it.`);
  }
  if (vehicle.wheels && !vehicle.handling) {
    yield fault("/wheels", 'wheels need "handling", which holds their tyres. Add it.');
  }
  const { systems, abstract, components } = resolved.value;
  if (!abstract && !components?.[MOVED_AS[vehicle.base]]) {
    const message = `no mod will move it unless it extends "core:vehicle_${vehicle.base}". Add that to "extends".`;
    yield fault("/base", message, "warning");
  }
  if (abstract || !resolved.isSound("systems")) return;
  if (vehicle.base === "boat" && !systems?.buoyancy?.pontoons) {
    yield fault(
      "/base",
      'a boat needs "buoyancy" in the class\'s "systems", with "pontoons". Add it.',
    );
  }
  if (vehicle.engine?.electric && !systems?.power) {
    yield fault(
      "/engine/electric",
      'an electric engine draws through "power" in the class\'s "systems". Add it.',
      "warning",
    );
  }
}

function* findWheelFaults(
  { wheels = [], handling }: VehicleComponent,
  definitions: Definitions,
): Iterable<Finding> {
  for (const share of ["drive", "brake"] as const) {
    const total = wheels.reduce((sum, wheel) => sum + wheel[share], 0);
    if (total <= 1 + SHARE_TOLERANCE) continue;
    yield fault(
      "/wheels",
      `the wheels' "${share}" shares add up to ${Number(total.toFixed(3))}. Make them add up to at most 1.`,
    );
  }
  for (const index of repeatsIn(wheels.map(({ part }) => part))) {
    yield fault(
      `/wheels/${index}/part`,
      `${quote(wheels[index].part)} is already a wheel. Give each wheel its own part.`,
    );
  }
  if (!handling) return;
  const tyres = definitions.get(handling, "handling")?.value.tyres;
  for (const [index, { tyre }] of wheels.entries()) {
    if (!tyres || Object.hasOwn(tyres, tyre)) continue;
    const finding = fault(
      `/wheels/${index}/tyre`,
      `${quote(handling)} has no tyre ${quote(tyre)}.`,
    );
    yield { ...finding, misspelt: [tyre, Object.keys(tyres)] };
  }
}

function* findUnmountedWheels(
  { wheels = [], chassis }: VehicleComponent,
  resolved: ResolvedClass,
): Iterable<Finding> {
  const { joints = [], parts = [], abstract } = resolved.value;
  const names = new Set(parts.map(({ name }) => name));
  const ends = joints.flatMap(({ a, b }) => [a, b]);
  const areNamesRight = [chassis, ...ends].every((name) => names.has(name) || name === "@world");
  if (abstract || !areNamesRight || !resolved.isSound("joints")) return;
  for (const [index, { part }] of wheels.entries()) {
    if (!names.has(part) || ends.includes(part)) continue;
    yield fault(
      `/wheels/${index}/part`,
      `no joint holds the wheel ${quote(part)}, so it has no mount. Join it to ${quote(chassis)}.`,
      "warning",
    );
  }
}

function* findEngineFaults({ engine }: VehicleComponent): Iterable<Finding> {
  if (!engine) return;
  const { torque, idleRpm, redlineRpm, limiterRpm = redlineRpm } = engine;
  const index = torque.findIndex(([rpm], n) => n > 0 && rpm <= torque[n - 1][0]);
  if (index >= 0) {
    yield fault(
      `/engine/torque/${index}`,
      "the torque table's rpm must rise from row to row. Sort it.",
    );
  }
  if (idleRpm >= Math.min(redlineRpm, limiterRpm)) {
    yield fault(
      "/engine/idleRpm",
      '"idleRpm" must be below the redline and the limiter. Lower it.',
    );
  }
}

export function* findVehicleFaults(
  resolved: ResolvedClass,
  definitions: Definitions,
): Iterable<Finding> {
  const vehicle = resolved.value.components?.vehicle;
  if (!vehicle) return;
  yield* findMissingKeys(vehicle, resolved);
  yield* findWheelFaults(vehicle, definitions);
  yield* findUnmountedWheels(vehicle, resolved);
  yield* findEngineFaults(vehicle);
  for (const [index, { min, max }] of (vehicle.interior ?? []).entries()) {
    if (min.every((low, axis) => low < max[axis])) continue;
    yield fault(
      `/interior/${index}/min`,
      '"min" must be below "max" on every axis. Swap the numbers that are not.',
    );
  }
}
