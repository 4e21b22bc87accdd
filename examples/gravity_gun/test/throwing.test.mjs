import assert from "node:assert/strict";
import { test } from "node:test";
import { scenario } from "modyard/testing";

/** A new player takes the gun, and looks at another mod's prop 7 m away. */
async function aimingAt(prop) {
  const world = await scenario({ with: ["test/props"] });
  const thing = world.place(`props:prop/${prop}`, { position: [0, 0.5, -9] });
  const ada = world.join("Ada");
  world.step(60);
  const [gun] = world.entities("gravity_gun:gun");
  ada.walkTo([0.5, 0, -2.2]);
  ada.lookAt(gun);
  ada.press("use");
  world.step(10);
  assert.equal(ada.holding, gun);
  ada.lookAt(thing);
  return { world, ada, thing, where: () => world.get(thing, "transform").position };
}

test("a crate is lifted from afar, carried in front, and let go", async () => {
  const { world, ada, where } = await aimingAt("crate");
  ada.press("secondary");
  world.step();
  ada.look(Math.PI / 2);
  world.step(120);
  const [x, y, z] = where();
  assert.ok(Math.hypot(x - ada.position[0] + 2.6, y - 1.4, z - ada.position[2]) < 0.1);
  ada.press("secondary");
  world.step(90);
  assert.ok(where()[1] < 0.4);
});

test("a crate is thrown far, and the thrower is named", async () => {
  const { world, ada, thing, where } = await aimingAt("crate");
  ada.press("secondary");
  world.step();
  ada.look(0, 0.2);
  world.step(90);
  ada.press("primary");
  world.step(90);
  assert.ok(where()[2] < -25);
  const [thrown] = world.events("gravity_gun:Thrown");
  assert.deepEqual([thrown.values.thing, thrown.instigator], [thing, ada.entity]);
});

test("with nothing in hand, it punts", async () => {
  const { world, ada, where } = await aimingAt("crate");
  ada.press("primary");
  world.step(60);
  assert.ok(where()[2] < -15);
});

test("a safe is too heavy", async () => {
  const { world, ada, where } = await aimingAt("safe");
  ada.press("secondary");
  world.step(30);
  ada.press("primary");
  world.step(30);
  assert.ok(Math.abs(where()[2] + 9) < 0.01);
  assert.deepEqual(world.events("gravity_gun:Thrown"), []);
});

test("a gun that is left far away is replaced at home after a minute", async () => {
  const { world, ada } = await aimingAt("crate");
  ada.walkTo([40, 0, 0]);
  ada.press("drop");
  world.step(62 * 60);
  const [gun] = world.entities("gravity_gun:gun");
  assert.ok(Math.abs(world.get(gun, "transform").position[0] - 1.4) < 0.5);
});
