import { expect, test } from "vitest";
import { kernelWorld } from "../../fixtures/kernel-world.ts";

/** A provider that spends 1,000 fuel on each car, and has enough of its own for two. */
function garage(cars: Record<string, number>, carrierFuel: number) {
  const shown = { pp: [], zz: [] };
  const watching = (mod: string, fuelEach: number) => ({
    reads: ["pp:engine"],
    queries: { Cars: { with: ["pp:engine"] } },
    run(call, named) {
      shown[mod] = named.entities();
      call.fuel -= fuelEach * shown[mod].length;
    },
  });
  const classes = { car: { components: { "pp:engine": {} } } };
  const world = kernelWorld({
    pp: {
      limits: { fuelPerTick: 2000 },
      components: { engine: { fuelPerCarrier: 1000 } },
      classes,
      systems: { drive: watching("pp", 1000) },
    },
    aa: { classes, limits: { carrierFuel } },
    bb: { classes, limits: { carrierFuel } },
    zz: { systems: { look: watching("zz", 0) } },
  });
  for (const [mod, count] of Object.entries(cars)) {
    for (let index = 0; index < count; index++) world.place(`${mod}:class/car`);
  }
  return { world, shown };
}

test("a provider's budget grows with other mods' carriers, and not with its own", () => {
  const { world } = garage({ aa: 3, bb: 4, pp: 2 }, 1_000_000);
  expect(world.step().mod("pp").fuelBudget).toBe(2000 + 7 * 1000);
  expect(world.faults("pp")).toEqual([]);
});

test("a stranger's 5,000 cars idle past its own allowance, and hurt nobody else", () => {
  const { world, shown } = garage({ aa: 5000, bb: 2 }, 3999);
  world.step(5);
  expect(shown.pp).toEqual([2, 3, 4, 5002, 5003]);
  expect(world.faults("pp")).toEqual([]);
  expect([world.mod("aa").unfundedCarriers, world.mod("bb").unfundedCarriers]).toEqual([4997, 0]);
  expect(shown.zz).toHaveLength(5002);
});

test("when a carrier goes, its allowance passes to the next, or the budget shrinks", () => {
  const { world, shown } = garage({ aa: 3 }, 2000);
  world.step().state.entities.destroy([2]);
  world.step();
  expect(shown.pp).toEqual([3, 4]);
  world.state.entities.destroy([3, 4]);
  expect(world.step().mod("pp").fuelBudget).toBe(2000);
});

test("carriers count against the mod that placed them, not the class's author", () => {
  const { world } = garage({}, 0);
  world.place("pp:class/car", {}, "aa");
  expect(world.step().mod("aa").unfundedCarriers).toBe(1);
});
