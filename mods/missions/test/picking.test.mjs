import assert from "node:assert/strict";
import { test } from "node:test";
import { arrive, banner, openVillage, playing, RINGS, shown } from "./village.mjs";

const wordsOf = (player) => shown(player, "task")[0].text.split(" | ");

test("picks go by kind, name and distance, never repeat, and a route obeys one-way streets", async () => {
  const { player } = await playing(RINGS.picked);
  const [far, near, other, , nobody] = wordsOf(player);
  // The mill is 102 m away, but 90 + 260 + 80 m by road. The nearer shed has no name.
  assert.deepEqual([far, near, other], ["The <b>Mill</b>", "The Barn", "SHED"]);
  assert.match(nobody, /^\$\{nobody\}$/);

  // Half of 430 m is 125 m into the dog-leg, whose first 130 m go 50 m east and 120 m south.
  const [half, end] = shown(player, "waypoint").map(({ position }) => position);
  const isAt = ([x, , z], eastM, southM) => Math.hypot(x - eastM, z - southM) < 0.01;
  assert.ok(isAt(half, (50 * 125) / 130, 200 + (120 * 125) / 130), `${half}`);
  assert.ok(isAt(end, 100, 118), "2 m ahead of the kerb, which faces north");
});

test("the world's seed decides what is drawn", async () => {
  const rolls = [];
  for (const seed of ["a", "b", "a"]) {
    const { player } = await playing(RINGS.picked, { seed });
    rolls.push(Number(wordsOf(player)[3]));
  }
  assert.ok(rolls.every((roll) => roll >= 1000 && roll <= 1999));
  assert.notEqual(rolls[1], rolls[0]);
  assert.equal(rolls[2], rolls[0]);
});

test("when nothing fits a pick, the player is told, and the log names the param", async () => {
  const world = await openVillage();
  const player = arrive(world, RINGS.marooned);
  player.walkTo(RINGS.marooned);
  world.step(30);
  assert.equal(banner(player).detail, "This map has nowhere that suits it.");
  assert.match(world.log.at(-1).text, /^jobs:mission\/marooned cannot start: .* "way"/);
});
