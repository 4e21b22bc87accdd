// The grid of the real town, with all its mods. A scenario throws if any of them faults.
import { expect, test } from "vitest";
import { RunningScenario } from "../../sdk/testing/running-scenario.ts";
import { townMods } from "../fixtures/living-world.ts";

const modSet = await townMods({ settings: { clock: { hour: 23.9 } } });

function atNight() {
  const town = new RunningScenario(modSet, "core", {});
  town.step(30);
  const the = (name: string) => town.instance(`gen#${name}`) as number;
  const car = the("METRO.metro-car.1");
  const lamps = town.entities("photocell");
  return {
    town,
    the,
    car,
    speedMs: () => Math.abs(town.get(car, "rail:car").speedMs as number),
    /** How bright the lamps are that stand within 40 m of a point. */
    lampsNear(x: number, z: number) {
      const near = lamps.filter((lamp) => {
        const [east, , south] = town.get(lamp, "transform").position as number[];
        return Math.hypot(east - x, south - z) < 40;
      });
      const strengths = near.map((lamp) => {
        const { on, level } = town.get(lamp, "powered");
        return on && town.get(lamp, "photocell").on ? level : 0;
      });
      return [...new Set(strengths)];
    },
    throwSwitch(name: string) {
      const [x, y, z] = town.get(the(name), "transform").position as number[];
      const [, turn, , straight] = town.get(the(name), "transform").rotation as number[];
      const yawRad = 2 * Math.atan2(turn, straight);
      const position = [x + 1.6 * Math.sin(yawRad), y, z + 1.6 * Math.cos(yawRad)];
      const player = town.join("Saboteur", { position });
      player.lookAt(the(name));
      town.step();
      expect(player.prompt, name).toBe("Throw the switch");
      player.press("use");
      town.step(16);
      player.leave();
    },
  };
}

test("everything in the town is fed through the substation, and nothing hears of a cut at the start", () => {
  const { town, throwSwitch } = atNight();
  const live = () => town.entities("powered").filter((one) => town.get(one, "powered").on);
  expect(live()).toEqual(town.entities("powered"));
  expect(town.events("OnPowerLost")).toEqual([]);
  throwSwitch("SUBSTATION.feeder-pillar.1");
  const transformers = [1, 2, 3].map((n) => town.instance(`gen#SUBSTATION.transformer.${n}`));
  const onItsBattery = town.instance("gen#BANK.vault-door.1");
  expect(new Set(live())).toEqual(new Set([...transformers, onItsBattery]));
});

test("each district's pillar can be reached, and darkens its own street and no other district's", () => {
  const { town, the, throwSwitch, lampsNear } = atNight();
  const pillars =
    "MOOR HAZELRIGG EASTFIELD BURNSIDE COLLIER ROWAN CHEVIOT PARKSIDE SIMONSIDE ROPERY QUAYSIDE KEEL"
      .split(" ")
      .map((name) => `GRID-${name}.feeder-pillar.1`);
  const mains = () =>
    pillars.map((name) => {
      const [x, , z] = town.get(the(name), "transform").position as number[];
      return town.sample("mains", x, z);
    });
  for (const [at, name] of pillars.entries()) {
    throwSwitch(name);
    expect(mains()).toEqual(pillars.map((_, other) => Number(other > at)));
    expect(lampsNear(0, 0)).toEqual([Number(at < 7)]);
  }
});

test("cutting the feeder stops the Metro and darkens the street, until it is closed again", () => {
  const { town, car, speedMs, lampsNear, throwSwitch } = atNight();
  town.stepUntil(() => speedMs() > 0.5, 25 * 60);
  expect(lampsNear(0, -227)).toEqual([1]);
  throwSwitch("SUBSTATION.feeder-pillar.1");
  expect([lampsNear(0, -227), town.sample("mains", 0, -227)]).toEqual([[0], 0]);
  town.stepUntil(() => speedMs() === 0, 40 * 60);
  town.step(120);
  expect([speedMs(), town.get(car, "rail:car").doors]).toEqual([0, 1]);
  throwSwitch("SUBSTATION.feeder-pillar.1");
  town.stepUntil(() => speedMs() > 2, 8 * 60);
  expect(lampsNear(0, -227)).toEqual([1]);
});

test("a station's pillar cuts its half of the line, and leaves the streets lit", () => {
  const { town, the, car, lampsNear, throwSwitch } = atNight();
  throwSwitch("STATION-MILLGATE.feeder-pillar.1");
  const things = [car, the("STATION-MILLGATE.overhead.2"), the("STATION-OUSETON.overhead.1")];
  expect(things.map((one) => town.get(one, "powered").on)).toEqual([false, false, true]);
  expect(lampsNear(-145, -249)).toEqual([1]);
});

test("on one transformer, the lamps dim and the Metro pulls in proportion", () => {
  const { town, the, car, speedMs, lampsNear } = atNight();
  for (const n of [1, 2]) town.fire(the(`SUBSTATION.transformer.${n}`), "SetPowered", false);
  town.step(16);
  expect(lampsNear(0, 0)).toEqual([3 / 4.8]);

  town.stepUntil(() => speedMs() > 0.5, 25 * 60);
  const fromMs = speedMs();
  town.step(60);
  const { effort } = town.get(car, "rail:car") as Record<string, number>;
  const share = 3 / (4.8 + 2 * 0.35 * effort);
  expect(lampsNear(0, 0)[0]).toBeCloseTo(share, 3);
  const { tractionN, rolling = 0.003 } = modSet.catalogue.get("ncl:vehicle/metro-car", "class")
    .components.vehicle.rail;
  const massKg = town.get(car, "dynamics").massKg as number;
  expect(effort).toBe(1);
  expect(speedMs() - fromMs).toBeCloseTo((share * tractionN) / massKg - 9.81 * rolling, 2);
});
