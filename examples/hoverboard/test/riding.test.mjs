import assert from "node:assert/strict";
import { test } from "node:test";
import { scenario } from "modyard/testing";

/** A new player walks up to the board and steps on. */
async function riding() {
  const world = await scenario();
  const ada = world.join("Ada");
  world.step(60);
  const [board] = world.entities("hoverboard:board");
  ada.walkTo([0, 0, -2.5]);
  ada.lookAt(board);
  ada.press("use");
  world.step();
  assert.equal(ada.seat, board);
  return { world, ada, board };
}

const speedOf = (player) => Math.hypot(...player.velocity);

test("leaning forward cruises at 10 m/s, clear of the ground, and boosting at 17", async () => {
  const { world, ada } = await riding();
  ada.move(0, 1);
  world.step(240);
  assert.ok(Math.abs(speedOf(ada) - 10) < 0.3);
  assert.ok(Math.abs(ada.position[1] - 0.45) < 0.05);
  ada.hold("sprint");
  world.step(240);
  assert.ok(Math.abs(speedOf(ada) - 17) < 0.5);
});

test("leaning right turns east", async () => {
  const { world, ada } = await riding();
  ada.move(0, 1);
  world.step(120);
  ada.move(1, 1);
  world.step(50);
  ada.move(0, 1);
  world.step(60);
  assert.ok(ada.velocity[0] > 9);
});

test("a hop clears a metre, and comes back down", async () => {
  const { world, ada } = await riding();
  ada.press("jump");
  world.stepUntil(() => ada.position[1] > 1.45, 60);
  world.step(120);
  assert.ok(Math.abs(ada.position[1] - 0.45) < 0.05);
});

test("the board stops when its rider steps off, and goes home when it is abandoned", async () => {
  const { world, ada, board } = await riding();
  ada.move(0, 1);
  world.step(300);
  ada.move(0, 0);
  ada.press("use");
  world.step(180);
  assert.equal(ada.seat, undefined);
  assert.ok(Math.hypot(...world.get(board, "dynamics").velocity) < 0.1);

  world.step(60 * 60);
  const [fresh] = world.entities("hoverboard:board");
  assert.ok(Math.abs(world.get(fresh, "transform").position[2] + 4) < 0.1);
});
