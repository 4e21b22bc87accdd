import { expect, test } from "vitest";
import { onThePlane } from "../fixtures/living-world.ts";

test("a stranger's 5,000 crates, all in the water at once, do not delay another mod's", async () => {
  const world = await onThePlane(["water", "ncl", "rotor"]);
  world.place("core:zone/water", {
    position: [0, 20, 0],
    owner: "ncl",
    kv: { size: [400, 20, 400] },
  });
  world.join();
  world.setField("wind_east", 20);
  world.step(6);
  for (let n = 0; n < 5000; n++) {
    const position = [10 + 2 * (n % 70), 20, 2 * Math.floor(n / 70)];
    world.place("ncl:prop/crate", { position, owner: "rotor" });
  }
  world.step(45);
  const crate = world.place("ncl:prop/crate", { position: [0, 20.3, 0] });
  world.step(35);
  expect(world.get(crate, "transform").position[1]).toBeGreaterThan(19.8);
  expect(world.mod("water").faults).toEqual([]);
  expect(world.mod("water").fuelPeak).toBeLessThan(5e6);
});
