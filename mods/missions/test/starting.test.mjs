import assert from "node:assert/strict";
import { test } from "node:test";
import {
  arrive,
  banner,
  beside,
  endings,
  isPlaying,
  openVillage,
  RINGS,
  resultOf,
  shown,
  start,
} from "./village.mjs";

test("a marker has its title and reward, and stepping out of it calls the countdown off", async () => {
  const world = await openVillage();
  const player = arrive(world, RINGS.ordered);
  assert.deepEqual(
    shown(player, "sign").map(({ title, detail }) => [title, detail]),
    [["Odd job", "£1,200"]],
  );
  player.walkTo(RINGS.ordered);
  world.step(60);
  assert.equal(banner(player).detail, "Be quick\nStarts in 2");
  player.walkTo(beside(RINGS.ordered, 0, 3));
  world.step(200);
  assert.deepEqual([isPlaying(player), banner(player)], [false, undefined]);
});

test("a ring that a player arrives in, or ends a mission in, starts nothing", async () => {
  const world = await openVillage();
  const player = world.join("Ada", { position: RINGS.tie });
  world.step(200);
  assert.equal(isPlaying(player), false);
  player.walkTo(beside(RINGS.tie, 0, 3));
  start(world, player, RINGS.tie);
  player.pressButton("give-up");
  world.step(200);
  assert.deepEqual([isPlaying(player), endings(world).length], [false, 1]);
});

test("a mission with no start or title is ahead of the spawn point, under its name", async () => {
  const world = await openVillage();
  const player = arrive(world, RINGS.bare);
  assert.equal(shown(player, "sign")[0].title, "bare");
  start(world, player, RINGS.bare);
});

test("it waits for enough players, takes those who are near up to the most, and pays each", async () => {
  const world = await openVillage();
  const ada = arrive(world, RINGS.crew);
  ada.walkTo(RINGS.crew);
  world.step(200);
  assert.equal(banner(ada).detail, "Waiting for 1 more player");

  const others = [20, 3, 4, 5].map((eastM) =>
    world.join(`P${eastM}`, { position: beside(RINGS.crew, eastM, 0) }),
  );
  world.stepUntil(() => isPlaying(ada), 200);
  assert.deepEqual(others.map(isPlaying), [false, true, true, false]);
  others[2].pressButton("no-such-button");
  others[3].pressButton("give-up");
  ada.walkTo(beside(RINGS.crew, 0, -3));
  resultOf(world, ada);
  assert.deepEqual(
    endings(world).map(({ player, money }) => [player, money]),
    [ada, others[1], others[2]].map(({ entity }) => [entity, 10]),
  );
});
