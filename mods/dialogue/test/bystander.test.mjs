import assert from "node:assert/strict";
import { test } from "node:test";
import { heard, openInn } from "./inn.mjs";

async function withRegular(position = [0, 0, -2]) {
  const world = await openInn();
  const regular = world.place("inn:npc/regular", { position });
  const heardIn = (ticks) => {
    world.step(ticks);
    return heard(world);
  };
  return { world, regular, heardIn };
}

test("a bystander makes small talk now and then with a player who is near, and greets one who asks", async () => {
  const { world, regular, heardIn } = await withRegular([0, 0, -12]);
  const player = world.join();
  assert.deepEqual(heardIn(60), []);
  player.walkTo([0, 0, -10]);
  assert.deepEqual(heardIn(600), ["idle"]);
  assert.deepEqual(heardIn(300), ["idle"]);
  player.lookAt(regular);
  player.press("use");
  assert.deepEqual(heardIn(10), ["greet"]);
});

test("the nearest bystander remarks on a fire, a power cut and thunder", async () => {
  const { world, regular, heardIn } = await withRegular([0, 0, -20]);
  world.place("inn:npc/regular", { position: [0, 0, -40] });
  world.join();
  const barrelAt = (z) => world.place("inn:prop/barrel", { position: [0, 0, z] });
  world.raise("OnIgnite", { entity: barrelAt(200) });
  assert.deepEqual(heardIn(10), []);
  world.raise("OnIgnite", { entity: barrelAt(-26) });
  world.step(10);
  assert.deepEqual(
    world.takePlayed().map(({ id, entity }) => [id, entity]),
    [["inn:line/fire", regular]],
  );
  world.step(300);
  for (const z of [300, -15, 400]) world.raise("OnPowerLost", { entity: barrelAt(z) });
  assert.deepEqual(heardIn(300), ["blackout"]);
  world.raise("OnLightningStrike", { position: [900, 0, 0] });
  assert.deepEqual(heardIn(10), ["thunder"]);
});

test("a bystander remarks on a hard crash but not a bump, and on being hit", async () => {
  const { world, heardIn } = await withRegular();
  const drop = (position) => world.place("inn:prop/barrel", { position });
  drop([10, 1, 0]);
  assert.deepEqual(heardIn(60), []);
  // 400 kg from 8 m is 31 kJ.
  drop([-10, 8, 0]);
  assert.deepEqual(heardIn(360), ["crash"]);
  drop([0, 2.6, -2]);
  assert.deepEqual(heardIn(40), ["knocked"]);
});
