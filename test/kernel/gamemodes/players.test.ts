import { expect, test } from "vitest";
import { teamOf } from "../../../kernel/gamemodes/game.ts";
import { arena, join, STOP, start } from "./arena.ts";

const RED = { number: 1, name: "Red", colour: [1, 0, 0] };
const takePart = (slot: number, isOn: boolean) => ({ kind: "take-part", slot, isOn });
const place = (x: number, yawRad = 0) => ({ position: [x, 0, 0], yawRad });
const xOf = ({ position }) => Math.round(position[0]);

function playing(count: number) {
  const slots = Array.from({ length: count }, (_, slot) => slot);
  const world = arena().step(2, [...slots.map(join), start()]);
  world.heardBy("aa");
  return { world, ids: slots.map((slot) => world.player(slot).entity) };
}

test("the gamemode hears who joins and leaves it, and any mod who joins and leaves the world", () => {
  const world = arena().step(1, [join(0)]);
  const ada = world.player().entity;
  world.step(1, [start()]);
  expect(world.heardBy("aa")).toEqual(["Started", `JoinedGame ${ada} 0`]);
  world.act((call) => [call.game.defineTeam(RED), call.game.assign(ada, 1)]);
  world.step(1, [takePart(0, false)]).step(1, [takePart(0, true)]);
  expect(world.heardBy("aa")).toEqual([`LeftGame ${ada} 1`, `JoinedGame ${ada} 0`]);
  world.step(1, [{ kind: "leave", slot: 0 }]);
  expect(world.heardBy("aa")).toEqual([`LeftGame ${ada} 0`, `PlayerLeft ${ada}`]);
  expect(world.state.game.members).toEqual([]);
  world.step(1, [join(0)]);
  expect(world.heardBy("host")).toEqual([`PlayerJoined ${world.player().entity}`]);
});

test("going down names who did it, once, and a respawn puts them on their feet", () => {
  const { world, ids } = playing(2);
  const blow = { entity: ids[0], part: 0, joules: 5000, instigator: ids[1] };
  world.state.damage.deal(blow);
  world.state.damage.deal(blow);
  world.act((call) => call.manage.respawn(ids[0]));
  expect(world.heardBy("aa")).toEqual([`PlayerDown ${ids[1]} ${ids[0]}`]);
  expect(world.player()).toMatchObject({ healthJ: 1000, getsUpAt: undefined });
});

test("falling out of the world is heard of", () => {
  const { world, ids } = playing(1);
  world.player().position = [0, -200, 0];
  expect(world.step(2).heardBy("aa")).toEqual([`PlayerFell ${ids[0]}`]);
});

test("a team takes its spawn points in turn, others take the common ones, and then the world's", () => {
  const { world, ids } = playing(3);
  const everyone = () => [0, 1, 2].map((slot) => xOf(world.player(slot)));
  world.act((call) => {
    call.game.defineTeam(RED);
    for (const id of [ids[0], ids[2]]) call.game.assign(id, 1);
    for (const x of [20, 30]) call.game.addSpawnPoint({ team: 1, ...place(x, 1) });
    call.game.addSpawnPoint({ team: 0, ...place(-20) });
    for (const id of ids) call.manage.respawn(id);
  });
  expect([everyone(), world.player().yawRad]).toEqual([[20, -20, 30], 1]);
  expect(world.twin().hash()).toBe(world.hash());
  world.step(1, [STOP, { kind: "respawn", slot: 0 }]);
  expect([everyone(), teamOf(world.state, ids[0])]).toEqual([[0, -20, 30], undefined]);
});

test("a team is in the state hash", () => {
  const [hashes, { world, ids }] = [new Set(), playing(1)];
  world.act((call) => call.game.defineTeam(RED));
  hashes.add(world.twin().step().hash());
  world.act((call) => call.game.assign(ids[0], 1));
  expect(hashes.add(world.hash()).size).toBe(2);
});

test("a gamemode cannot move, arm or pick one who sits out, though a mod that is always on can", () => {
  const { world, ids } = playing(1);
  const arm = (call, named) => call.manage.equip(ids[0], named.spawn("aa:class/bat", [9, 1, 9]));
  world.act(arm);
  expect(world.player().tool).toBeDefined();
  world.step(1, [takePart(0, false)]);
  world.act((call, named) => {
    arm(call, named);
    call.manage.teleport(ids[0], place(20));
    call.game.defineTeam(RED);
    call.game.assign(ids[0], 1);
  });
  const { tool } = world.player();
  expect([xOf(world.player()), tool, teamOf(world.state, ids[0])]).toEqual([
    0,
    undefined,
    undefined,
  ]);
  world.act((call) => call.manage.teleport(ids[0], place(20)), "host");
  expect([xOf(world.player()), world.faults("aa")]).toEqual([20, []]);
});

test("a tool that is handed on leaves the last hand", () => {
  const { world, ids } = playing(2);
  world.act((call, named) => call.manage.equip(ids[0], named.spawn("aa:class/bat")));
  const bat = world.player().tool.entity;
  world.act((call) => call.manage.equip(ids[1], bat));
  expect([world.player(0).tool, world.player(1).tool.entity]).toEqual([undefined, bat]);
});

test.each([
  ["numbered from 1 to 16", (call) => call.game.defineTeam({ ...RED, number: 17 })],
  ["there is no team 3", (call, _, ada) => call.game.assign(ada, 3)],
  ["cannot stand at (NaN", (call, _, ada) => call.manage.teleport(ada, place(Number.NaN))],
  [
    "cannot stand at (0, -500",
    (call) => call.game.addSpawnPoint({ team: 0, position: [0, -500, 0], yawRad: 0 }),
  ],
  [
    "limit of 128 spawn points",
    (call) => {
      for (let x = 0; x <= 128; x++) call.game.addSpawnPoint({ team: 0, ...place(x) });
    },
  ],
  ['Add "tool"', (call, named, ada) => call.manage.equip(ada, named.spawn("aa:class/crate"))],
  ["belongs to host", (call, _, ada) => call.manage.equip(ada, 2)],
])("a fault says: %s", (words, run) => {
  const { world, ids } = playing(1);
  world.act((call, named) => run(call, named, ids[0]));
  expect(world.faults("aa")[0].message).toContain(words);
  expect(world.state.game).toMatchObject({ teams: [], spawnPoints: [] });
});
