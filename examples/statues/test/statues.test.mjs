import assert from "node:assert/strict";
import { test } from "node:test";
import { scenario } from "modyard/testing";

/** Heads for the line, at the speed that `paceFor` gives for what the script calls out. */
async function play(paceFor) {
  const world = await scenario({ private: true });
  const player = world.join("Ada", { position: [0, 0, 16] });
  player.walkTo([0, 0, 20]);
  world.stepUntil(() => player.isInInstance, 5 * 60);
  player.lookAt([0, 1.6, 55]);
  world.stepUntil(() => {
    player.move(0, paceFor(player.widgets().at(0)?.title));
    return world.events("missions:Finished").length > 0;
  }, 40 * 60);
  world.step(2);
  return player.widgets("missions").find(({ kind }) => kind === "banner");
}

test("a player who freezes when they are told to wins", async () => {
  const { detail } = await play((call) => (call === "Go" ? 1 : 0));
  assert.match(detail, /\+£40$/);
});

test("one who keeps walking is caught", async () => {
  const { detail } = await play(() => 1);
  assert.equal(detail, "Statues\nSomebody moved");
});
