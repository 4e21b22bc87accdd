// The town's generated missions. Every seed is started, and what it draws is checked. The twistiest
// are then played through in private instances, by scripted input. EVERY_SEED=1 plays them all.
import { expect, test, vi } from "vitest";
import { RunningScenario } from "../../sdk/testing/running-scenario.ts";
import { townWithOnly } from "../fixtures/living-world.ts";
import { apart, cornersIn, streetAt, wayBetween } from "../fixtures/town-driver.ts";
import {
  deliver,
  drive,
  endOf,
  getIn,
  giveUp,
  RINGS,
  start,
  walkToDoor,
} from "../fixtures/town-missions.ts";

const SEEDS = Array.from({ length: 50 }, (_, seed) => String(seed));
const GATES = [1, 2, 3, 4, 5, 6].map((n) => `gate_${n}`).concat("finish");
const PLAYED_OF_EACH = process.env.EVERY_SEED ? SEEDS.length : 2;

const modSet = await townWithOnly(["missions", "vehicles"]);
const townOf = (seed: string) => new RunningScenario(modSet, "missions", { seed, private: true });

/** Its streets and buildings without its props, in half the time. Playing shows that it draws alike. */
async function bareTown() {
  const bare = await townWithOnly(["missions"]);
  const get = bare.catalogue.get.bind(bare.catalogue);
  const base = { ...get(bare.base, "base"), entries: [] };
  vi.spyOn(bare.catalogue, "get").mockImplementation((id, kind) =>
    id === bare.base ? base : get(id, kind),
  );
  return bare;
}
const bareModSet = await bareTown();

const placeOf = ({ world }, iid: string) => world.get(world.instance(iid), "transform").position;
const gatesOf = (racer) =>
  GATES.map((gate) => placeOf(racer, `ncl:mission/street-race#run1.${gate}`));
const addressOf = (courier) =>
  ["kerb", "door"].map((name) => placeOf(courier, `ncl:mission/delivery#run2.${name}`));
const offRoadM = (point) => apart(streetAt(point).on, point);

const corners = { race: new Map<string, number>(), delivery: new Map<string, number>() };
const drawn = new Map<string, object>();

test.for(SEEDS)(
  "seed %s lays a race along the roads, and a delivery to a door in reach",
  (seed) => {
    const world = new RunningScenario(bareModSet, "missions", { seed });
    const racer = start(world, RINGS.race);
    const gates = gatesOf(racer);
    const course = wayBetween(RINGS.race, gates[6]);
    expect(course.lengthM).toBeGreaterThan(619.9);
    expect(course.lengthM).toBeLessThan(720.1);
    const legs = gates.map((gate, n) => wayBetween(gates[n - 1] ?? RINGS.race, gate));
    expect(legs.reduce((sum, { lengthM }) => sum + lengthM, 0)).toBeCloseTo(course.lengthM, 0);
    for (const gate of gates) expect(offRoadM(gate)).toBeLessThan(0.01);
    giveUp(world, racer);

    const [kerb, door] = addressOf(start(world, RINGS.delivery, "Bea"));
    const round = wayBetween(RINGS.delivery, kerb);
    expect(offRoadM(kerb)).toBeLessThan(0.01);
    expect(round.lengthM).toBeGreaterThan(299.9);
    expect(round.lengthM).toBeLessThan(450.1);
    const walker = world.join("Cal", { position: kerb });
    const isAtDoor = () =>
      [0, 2].every((axis) => Math.abs(walker.position[axis] - door[axis]) < 2.7);
    walkToDoor(world, walker, door, isAtDoor);
    expect(isAtDoor()).toBe(true);

    corners.race.set(seed, cornersIn(legs.flatMap(({ points }) => points)));
    corners.delivery.set(seed, cornersIn(round.points));
    drawn.set(seed, { gates, address: [kerb, door] });
  },
);

test("the seeds give many different races and addresses", () => {
  const kinds = (key: string) => new Set([...drawn.values()].map((one) => String(one[key]))).size;
  expect(kinds("gates")).toBeGreaterThan(15);
  expect(kinds("address")).toBeGreaterThan(35);
});

test("the races and deliveries with the most corners can be won", { timeout: 3_600_000 }, () => {
  const twistiest = Object.values(corners).flatMap((bySeed) =>
    SEEDS.toSorted((a, b) => bySeed.get(b) - bySeed.get(a)).slice(0, PLAYED_OF_EACH),
  );
  for (const seed of new Set(twistiest)) {
    const world = townOf(seed);
    const racer = start(world, RINGS.race);
    const gates = gatesOf(racer);
    expect(racer.isInInstance).toBe(true);
    getIn(world, racer);
    drive(world, racer);
    const raced = endOf(world, racer);
    expect.soft(raced, `race ${seed}`).toMatchObject({ succeeded: true });
    racer.leave();

    const courier = start(world, RINGS.delivery, "Bea");
    expect({ gates, address: addressOf(courier) }).toEqual(drawn.get(seed));
    getIn(world, courier);
    deliver(world, courier);
    const delivered = endOf(world, courier, 100 * 60);
    expect.soft(delivered, `delivery ${seed}`).toMatchObject({ succeeded: true, money: 180 });
  }
});

/** Up the avenue, and into the bank. */
function crash(ring: number[], { hasNitro = false } = {}) {
  const world = townOf("0");
  const player = start(world, ring);
  getIn(world, player);
  player.drive({ throttle: 1 });
  if (hasNitro) player.hold("sprint");
  return endOf(world, player, 101 * 60);
}

test("a race is lost when the car is wrecked", () => {
  expect(crash(RINGS.race, { hasNitro: true })).toEqual({
    succeeded: false,
    money: 0,
    banner: "Street race\nYou wrote the car off",
  });
});

test("a delivery is lost when the parcel breaks", () => {
  expect(crash(RINGS.delivery)).toEqual({
    succeeded: false,
    money: 0,
    banner: "Special delivery\nThat was the china",
  });
});
