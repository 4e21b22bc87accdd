// Vehicles whose numbers are at the bounds of their schemas, driven and dropped beside a sound one.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { BUNDLE_FOLDER } from "../../host/disk/installed-bundle.ts";
import { openWorld } from "../../host/disk/open-world.ts";
import { loadPhysics } from "../../kernel/physics/engine/load.ts";
import { RunningScenario } from "../../sdk/testing/running-scenario.ts";

const VANS = 48;
const TINY = 1e-30;
const HUGE = 1e15;
const GARAGE = join(INSTALL_ROOT, "mods/vehicles/test/garage");
const RIG = JSON.parse(readFileSync(join(GARAGE, "class/vehicle-rig.json"), "utf8"));

const { record, tuple, constant, constantFrom: oneOf } = fc;
const positive = (usual: number) => oneOf(usual, usual, TINY, HUGE);
const amount = (usual: number) => oneOf(usual, usual, 0, HUGE);
const signed = (usual: number) => oneOf(usual, usual, 0, HUGE, -HUGE);
const point = (usual: number[]) => oneOf(usual, usual, usual, [0, 0, 0], [60, -60, 60]);
const coupling = { type: oneOf("open", "locked", "lsd"), bias: positive(3) };
const curve = tuple(signed(10), signed(1.4), signed(1.2), signed(0.2));

const handling = record({
  tyres: record({ road: record({ lat: curve, long: curve, loadSens: signed(0.1) }) }),
  blendBelowMs: amount(3),
  substeps: oneOf(1, 4),
  assists: record({
    steerSpeedLock: amount(0.05),
    steerRateRads: positive(2),
    yawDamp: oneOf(0, 5),
    yawCapRads: positive(3),
    handbrakeRearGrip: oneOf(0, 1),
    handbrakeGripReturnS: amount(1),
    brakeRampS: amount(0.1),
    governorMs: positive(40),
    rolloverGuard: fc.boolean(),
    abs: fc.boolean(),
    tcs: fc.boolean(),
    nitro: record({
      forceMul: positive(2),
      topMul: positive(2),
      drainS: positive(2),
      rechargeS: positive(2),
    }),
  }),
});

const wheel = ({ part }) =>
  record({
    part: constant(part),
    tyre: constant("road"),
    radiusM: positive(0.3),
    steer: oneOf(0, TINY, 1.57, -1.57),
    drive: oneOf(0, TINY, 0.25, 0.25),
    brake: oneOf(0, 0.25),
    handbrake: fc.boolean(),
    suspension: record({
      restM: positive(0.3),
      travelM: amount(0.2),
      stiffnessNpm: positive(30_000),
      dampingNspm: amount(2400),
      antiRollNpm: amount(5000),
      maxN: positive(20_000),
    }),
  });

const vehicle = record({
  base: oneOf("wheeled", "wheeled", "twowheel"),
  com: point([0, 0.4, 0]),
  dragM2: amount(0.7),
  wheels: tuple(...RIG.components.vehicle.wheels.map(wheel)),
  engine: record({
    torque: tuple(tuple(oneOf(0, 1000), amount(200)), tuple(oneOf(6000, HUGE), amount(200))),
    inertiaKgM2: positive(0.15),
    idleRpm: oneOf(0, 900),
    redlineRpm: oneOf(901, 6000, HUGE),
    brakeNm: amount(40),
  }),
  clutch: record({ maxNm: positive(400) }),
  gearbox: record({
    ratios: tuple(positive(3), positive(1)),
    reverse: signed(3),
    final: positive(4),
    shiftS: amount(0.1),
    auto: fc.boolean(),
  }),
  diff: record({ ...coupling, frontShare: oneOf(0, TINY, 0.5, 1), centre: record(coupling) }),
  brakes: record({ maxNm: amount(6000), handbrakeNm: amount(2000) }),
});

const van = record({
  handling,
  vehicle,
  masses: tuple(...RIG.parts.map(({ mass }) => oneOf(mass, mass, 0.01, 1e6))),
  anchors: tuple(...RIG.joints.map(({ anchor }) => point(anchor))),
});

function writeScrapyard(): string {
  const folder = mkdtempSync(join(tmpdir(), "modyard-scrapyard-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const write = (name: string, document) =>
    writeFileSync(join(folder, `${name}.json`), JSON.stringify({ format: 1, ...document }));
  write("mod", { ...JSON.parse(readFileSync(join(GARAGE, "mod.json"), "utf8")), id: "scrap" });
  for (const [index, one] of fc.sample(van, { seed: 6, numRuns: VANS }).entries()) {
    const preset = `scrap:handling/h${index}`;
    write(`handling-${index}`, { kind: "handling", id: preset, ...one.handling });
    write(`van-${index}`, {
      ...RIG,
      id: `scrap:vehicle/v${index}`,
      parts: RIG.parts.map((part, at) => ({ ...part, mass: one.masses[at] })),
      joints: RIG.joints.map((joint, at) => ({ ...joint, anchor: one.anchors[at] })),
      components: {
        seat: RIG.components.seat,
        vehicle: { ...one.vehicle, chassis: "chassis", handling: preset },
      },
    });
  }
  return folder;
}

test("vans with numbers at their bounds fault nothing, and a hatch drives as it does alone", async () => {
  await loadPhysics();
  const options = { cwd: INSTALL_ROOT, extraMods: [writeScrapyard()] };
  const { modSet } = await openWorld(join(BUNDLE_FOLDER, "vehicles.zip"), options);
  const speedAmong = (vans: number): number => {
    const world = new RunningScenario(modSet, "vehicles", {});
    const ids = Array.from({ length: vans }, (_, index) => `scrap:vehicle/v${index}`);
    const seated = ["ncl:vehicle/hatch", ...ids].map((id, index) => {
      const x = index === 0 ? 0 : 500 + 20 * index;
      const car = world.place(id, { position: [x, 0, 0] });
      const driver = world.join("", { position: [x + 2, 0, 0] });
      driver.lookAt([x, 0.6, 0]);
      driver.press("use");
      return { car, driver };
    });
    world.step(60);
    expect(seated.filter(({ driver }) => driver.seat).length).toBeGreaterThan(0.8 * vans);
    for (const pedals of [{ throttle: 1 }, { brake: 1, steer: 1 }, { throttle: 1, steer: -1 }]) {
      for (const { driver } of seated) {
        driver.drive(pedals);
        driver[pedals.brake ? "hold" : "release"]("jump");
        driver.hold("sprint");
      }
      world.step(70);
    }
    return Math.hypot(...(world.get(seated[0].car, "dynamics").velocity as number[]));
  };
  const aloneMs = speedAmong(0);
  expect(aloneMs).toBeGreaterThan(3);
  expect(speedAmong(VANS)).toBeCloseTo(aloneMs, 2);
});
