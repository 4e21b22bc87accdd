import assert from "node:assert/strict";
import { test } from "node:test";
import { scenario } from "modyard/testing";

const widget = (player, kind) => player.widgets().find((one) => one.kind === kind);
const board = (player) =>
  widget(player, "scoreboard").rows.map(({ cells }) => cells.filter(Boolean).join(" "));
const canBowl = (player) => widget(player, "bar") !== undefined;

/** How far to the right the guide line points, in radians. */
function guideRad(world) {
  const { from, to } = world.effects().find(({ kind }) => kind === "line");
  return Math.atan2(to[0] - from[0], from[2] - to[2]);
}

/** Builds up full power, and lets go as the line sways past the middle of where they look. */
function bowl(world, player, yawRad = 0) {
  world.stepUntil(() => canBowl(player), 10);
  player.look(yawRad);
  player.hold("primary");
  world.stepUntil(() => widget(player, "bar").fraction === 1, 90);
  world.stepUntil(() => Math.abs(guideRad(world) + yawRad) < 0.004, 90);
  player.release("primary");
  world.step();
  world.stepUntil(() => widget(player, "banner"), 400);
  return widget(player, "banner").title;
}

const INTO_THE_GUTTER = 0.3;
const THE_POCKET = -0.015;

test("a lone bowler is stood at the line with a ball, facing ten bins", async () => {
  const world = await scenario();
  const ada = world.join("Ada");
  world.step(2);
  assert.equal(world.entities("bin_bowling:bin").length, 10);
  assert.notEqual(ada.holding, undefined);
  assert.equal(widget(ada, "banner").title, "Your bowl");
});

test("strikes and spares earn the next balls again, and the last frame has three", async () => {
  const world = await scenario();
  const ada = world.join("Ada");
  for (const [rolls, row] of [
    [[10, 10, 0, 10, 0, 0, 10, 10, 10], "Ada X X -/ -- XXX 80"],
    [[10, 10, 10, 10, 10, 10, 10], "Ada X X X X XXX 150"],
    [[5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5], "Ada 5/ 5/ 5/ 5/ 5/5 75"],
    [[9, 0, 0, 0, 0, 0, 10, 3, 4], "Ada 9- -- -- X 34 33"],
  ]) {
    const padded = Array.from({ length: 11 }, (_, index) => rolls[index] ?? 0);
    world.set(ada.entity, "bin_bowling:card", { rolls: padded, count: rolls.length });
    world.step();
    assert.deepEqual(board(ada), [row]);
  }
});

test("good aim sets a record, which is all that is kept when the lane is packed away", async () => {
  const world = await scenario();
  const ada = world.join("Ada");
  const calls = [];
  while (!widget(ada, "timer")) calls.push(bowl(world, ada, THE_POCKET));
  const [, total] = calls.at(-1).match(/^(\d+): a new record!$/);
  assert.ok(Number(total) >= 60 && calls.includes("Strike!"), calls.join());

  world.stepUntil(() => !world.gamemode, 21 * 60);
  assert.deepEqual([world.entities("transform"), ada.holding], [[ada.entity], undefined]);
  world.startGamemode();
  world.step();
  assert.equal(widget(ada, "text").text, `Record: ${total}, by Ada`);
});

test("two take turns for Reds and Blues, and one who leaves holds nobody up", async () => {
  const world = await scenario();
  const [ada, bob] = [world.join("Ada"), world.join("Bob")];
  for (const _ of [1, 2]) assert.equal(bowl(world, ada, INTO_THE_GUTTER), "In the gutter");
  assert.deepEqual([canBowl(ada), canBowl(bob)], [false, true]);
  assert.deepEqual(board(bob), ["Reds 0", "Ada -- 0", "Blues 0", "Bob 0"]);
  bob.leave();
  world.step(2);
  assert.deepEqual([canBowl(ada), board(ada)], [true, ["Ada -- 0"]]);
});

test("a curled ball follows the guide line", async () => {
  const world = await scenario();
  const ada = world.join("Ada");
  ada.press("secondary");
  ada.hold("primary");
  world.step(60);
  const { to } = world.effects().findLast(({ kind }) => kind === "line");
  ada.release("primary");
  world.step();
  const where = () => world.get(world.entities("bin_bowling:ball")[0], "transform").position;
  world.stepUntil(() => where()[2] <= to[2], 90);
  assert.ok(to[0] < -0.6 && Math.abs(where()[0] - to[0]) < 0.25, `${where()} against ${to}`);
});

test("walking down the lane to kick the bins is not allowed", async () => {
  const world = await scenario();
  const ada = world.join("Ada");
  ada.move(0, 1);
  world.step(300);
  assert.ok(ada.position[2] > -4);
});
