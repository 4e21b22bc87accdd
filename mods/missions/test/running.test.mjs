import assert from "node:assert/strict";
import { test } from "node:test";
import {
  beside,
  endings,
  isPlaying,
  playing,
  RINGS,
  resultOf,
  shown,
  start,
  tasks,
  wallet,
} from "./village.mjs";

const [A, B, C, MINE] = [
  [0, -3],
  [3, -3],
  [3, 0],
  [-3, 0],
].map((way) => beside(RINGS.ordered, ...way));

test("an objective counts only after those that it follows, and the reward is paid once", async () => {
  const { world, player } = await playing(RINGS.ordered);
  assert.deepEqual(tasks(player), ["open: Go to A", "optional: Go to C"]);
  player.walkTo(B);
  player.walkTo(A);
  world.step(4);
  assert.deepEqual(tasks(player), ["done: Go to A", "open: Go to B", "optional: Go to C"]);
  assert.deepEqual(
    shown(player, "waypoint").map(({ position: [x, , z] }) => [x, 0, z]),
    [B, C],
  );

  player.walkTo(B);
  assert.match(resultOf(world, player).detail, /^Odd job in 0:0\d\.\d\n\+£1,200$/);
  world.step(60);
  assert.equal(wallet(player), "£1,200");
  assert.deepEqual(
    endings(world).map(({ money }) => money),
    [1200],
  );
});

test("a party is shown all its objectives until the others' markers leave no room", async () => {
  const { world, player } = await playing(RINGS.ordered);
  const join = (index) => world.join(`P${index}`, { position: [-500, 0, 2 * index] });
  // Four for the player and one each for sixty others come to 64.
  for (let index = 0; index < 60; index++) join(index);
  world.step(4);
  assert.deepEqual(tasks(player), ["open: Go to A", "optional: Go to C"]);
  join(60);
  world.step(4);
  assert.deepEqual(tasks(player), ["open: Go to A"]);
});

test("an optional objective is withdrawn when its target goes", async () => {
  const { world, player } = await playing(RINGS.ordered);
  world.step(7.5 * 60);
  assert.deepEqual(tasks(player), ["open: Go to A", "optional: Go to C"]);
  world.step(60);
  assert.deepEqual(tasks(player), ["open: Go to A"]);
});

test("an optional objective adds its reward, and a wallet outlasts leaving", async () => {
  const { world, player } = await playing(RINGS.ordered);
  for (const point of [C, A, B]) player.walkTo(point);
  resultOf(world, player);
  start(world, player, RINGS.ordered);
  for (const point of [A, B]) player.walkTo(point);
  resultOf(world, player);
  player.leave();
  world.step(2);

  const [again, other] = ["Ada", "Bo"].map((name) => world.join(name, { position: A }));
  world.step(6);
  assert.deepEqual([wallet(again), wallet(other)], ["£2,400.50", "£0"]);
});

test("a fail trigger, the clock and giving up each end it unpaid, and say which", async () => {
  const { world, player } = await playing(RINGS.ordered);
  player.walkTo(MINE);
  assert.equal(resultOf(world, player).detail, "Odd job\nYou trod on it");

  start(world, player, RINGS.ordered);
  world.step(5 * 60);
  assert.ok(Math.abs(shown(player, "timer")[0].seconds - 5) < 0.15);
  assert.equal(resultOf(world, player, 5 * 60 + 10).detail, "Odd job\nOut of time");

  player.walkTo(beside(RINGS.ordered, 0, 3));
  start(world, player, RINGS.ordered);
  player.pressButton("give-up");
  assert.equal(resultOf(world, player).detail, "Odd job\nGiven up");
  assert.equal(wallet(player), "£0");
});

test("failure wins a tie, with a trigger or with the clock, and a tick sooner is a win", async () => {
  const outcomes = [];
  for (const ring of [RINGS.tie, RINGS.deadHeat, RINGS.photoFinish]) {
    const { world, player } = await playing(ring);
    player.walkTo(beside(ring, 0, -3));
    outcomes.push(resultOf(world, player, 70).title);
  }
  assert.deepEqual(outcomes, ["Mission failed", "Mission failed", "Mission passed"]);
});

test("what must be brought is pointed to when it is left behind", async () => {
  const { world, player } = await playing(RINGS.fetch);
  const [box, goal] = [beside(RINGS.fetch, 2, 0), beside(RINGS.fetch, 0, -12)];
  player.walkTo(goal);
  world.step(4);
  assert.ok(isPlaying(player));
  const [{ label, position }] = shown(player, "waypoint");
  assert.deepEqual([label, Math.round(position[0])], ["Left behind", box[0]]);

  player.walkTo(beside(box, 0, -1));
  player.lookAt(box);
  player.press("use");
  world.step();
  player.walkTo(goal);
  assert.equal(resultOf(world, player).title, "Mission passed");
});

test("an objective with a countdown starts the clock as it is done", async () => {
  const { world, player } = await playing(RINGS.escape);
  assert.deepEqual([tasks(player), shown(player, "timer")], [["open: Go to A"], []]);
  player.walkTo(beside(RINGS.escape, 0, -3));
  world.step(4);
  const { seconds } = shown(player, "timer")[0];
  assert.ok(seconds > 1 && seconds < 2);
  world.step(Math.round(60 * seconds) - 4);
  assert.ok(isPlaying(player));
  assert.equal(resultOf(world, player, 12).title, "Mission failed");
});
