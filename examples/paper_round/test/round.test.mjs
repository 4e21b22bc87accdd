import assert from "node:assert/strict";
import { test } from "node:test";
import { scenario } from "modyard/testing";

const RING = [0, 0, 12];
const EMPTIES = "paper_round:mission/round#empties";

const shown = (player, kind) => player.widgets("missions").filter((one) => one.kind === kind);
const endings = (world) => world.events("missions:Finished").map(({ values }) => values);

async function started() {
  const world = await scenario({ private: true, world: { base: "ncl:world/town" } });
  const player = world.join("Ada");
  player.walkTo(RING);
  world.stepUntil(() => shown(player, "task").length > 0, 6 * 60);
  return { world, player };
}

test("three papers and the way back pay, and leave a crate behind", async () => {
  const { world, player } = await started();
  assert.match(shown(player, "task")[0].text, /^Deliver to \d+ Harbottle Avenue$/);
  for (const { position, label } of shown(player, "waypoint")) {
    if (label === "Optional") continue;
    const [x, , z] = position;
    for (const across of [0, 6.2 * Math.sign(x), 0]) player.walkTo([across, 0, z], 600);
  }
  player.walkTo(RING);
  world.stepUntil(() => endings(world).length > 0, 60);
  assert.equal(endings(world)[0].money, 20);
  assert.ok(world.instance(EMPTIES));
});

test("giving up pays nothing, and leaves nothing", async () => {
  const { world, player } = await started();
  player.pressButton("give-up", "missions");
  world.stepUntil(() => endings(world).length > 0, 60);
  assert.deepEqual([endings(world)[0].money, world.instance(EMPTIES)], [0, undefined]);
});
