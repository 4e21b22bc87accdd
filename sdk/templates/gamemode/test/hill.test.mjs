import assert from "node:assert/strict";
import { test } from "node:test";
import { scenario } from "modyard/testing";

const SHORT_GAME = { world: { settings: { my_mod: { secondsToWin: 2 } } } };
const scores = (player) => player.widgets()[0].rows.map(({ cells }) => cells);

test("players are shared between the teams, and start at their own ends", async () => {
  const world = await scenario(SHORT_GAME);
  const [ada, bob] = [world.join("Ada"), world.join("Bob")];
  assert.deepEqual([ada.team, Math.round(ada.position[2])], ["Red", 0]);
  assert.deepEqual([bob.team, Math.round(bob.position[2])], ["Blue", -20]);
});

test("holding the hill wins, the game ends, and only the win is remembered", async () => {
  const world = await scenario(SHORT_GAME);
  const ada = world.join("Ada");
  ada.walkTo([0, 0, -10]);
  world.stepUntil(() => !world.gamemode, 600);
  assert.equal(world.instance("my_mod:overlay/main#hill"), undefined);
  assert.equal(ada.team, undefined);

  world.startGamemode();
  world.step();
  assert.deepEqual(scores(ada), [
    ["Red", "1", "0"],
    ["Blue", "0", "0"],
  ]);
});
