import assert from "node:assert/strict";
import { test } from "node:test";
import { scenario } from "modyard/testing";
import { near } from "./tank.mjs";

async function street() {
  const world = await scenario({ with: ["test/yard"] });
  return { world, hydrant: world.place("ncl:prop/hydrant") };
}

/** Each 2 m cell within 20 m. */
function cellsOf(world, field) {
  return Array.from({ length: 400 }, (_, n) =>
    world.sample(field, 2 * (n % 20) - 19, 2 * Math.floor(n / 20) - 19),
  );
}

const total = (cells) => 4 * cells.reduce((sum, value) => sum + value);

test("a player opens a hydrant, which sprays 10 litres a second ahead of it", async () => {
  const { world, hydrant } = await street();
  const ada = world.join("Ada", { position: [0, 0, 1.5] });
  ada.lookAt([0, 0.5, 0]);
  world.step();
  assert.equal(ada.prompt, "Turn the valve");
  ada.press("use");
  world.step(120);
  near(total(cellsOf(world, "spray")) / 3600, 10, 2);
  assert.ok(world.sample("spray", 0, -7) > 100);
  assert.equal(world.sample("spray", 0, 5), 0);

  ada.press("use");
  world.step(15);
  assert.equal(world.get(hydrant, "hydrant").isOpen, false);
  assert.equal(total(cellsOf(world, "spray")), 0);
});

test("inputs open and close it", async () => {
  const { world, hydrant } = await street();
  const states = ["Open", "Open", "Toggle", "Toggle", "Close"].map((input) => {
    world.fire(hydrant, input);
    world.step(3);
    return world.get(hydrant, "hydrant").isOpen;
  });
  assert.deepEqual(states, [true, true, false, true, false]);
});

test("knocked over, it gushes all round until the main is turned off", async () => {
  const { world, hydrant } = await street();
  world.place("yard:prop/baulk", { position: [0, 5, 0] });
  world.stepUntil(() => world.get(hydrant, "hydrant").isBurst, 90);
  world.fire(hydrant, "Toggle");
  world.step(15);
  assert.ok(world.sample("spray", 0, 5) > 100);
  world.set(hydrant, "water:jet", { runS: 179.5 });
  world.step(60);
  assert.equal(world.sample("spray", 0, 5), 0);
});

test("a stranger's thousand open hydrants leave the pressure in another mod's", async () => {
  const { world, hydrant } = await street();
  for (let n = 0; n < 1000; n++) {
    const position = [100 + 40 * (n % 40), 0, 40 * Math.floor(n / 40)];
    world.place("ncl:prop/hydrant", {
      position,
      owner: "yard",
      components: { hydrant: { isOpen: true } },
    });
  }
  world.fire(hydrant, "Open");
  world.step(30);
  assert.ok(world.sample("spray", 0, -4) > 100);
  assert.equal(world.entities("water:jet").length, 9);
});

test("a crate that has the component, but not from its class, gives no water", async () => {
  const { world } = await street();
  const onItsSide = [Math.SQRT1_2, 0, 0, Math.SQRT1_2];
  for (const [x, isOpen, rotation] of [
    [5, true],
    [-5, false, onItsSide],
  ]) {
    const components = { hydrant: { isOpen } };
    world.place("ncl:prop/crate", { position: [x, 1, 0], rotation, owner: "yard", components });
  }
  world.step(30);
  assert.equal(total(cellsOf(world, "spray")), 0);
  assert.deepEqual(world.mod().faults, []);
});
