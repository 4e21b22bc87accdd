import { describe, expect, test } from "vitest";
import { PROTOCOL_VERSION } from "../../../host/net/wire/codec.ts";
import { openSave } from "../../../host/runtime/saves/open-save.ts";
import { saveWorld } from "../../../host/runtime/saves/save-world.ts";
import { Door } from "../../../host/server/door.ts";
import { ARRIVALS, AWAY_TICKS, RECONNECTIONS, ROSTERS } from "../../../host/server/limits.ts";
import { pseudonymOf } from "../../../kernel/players/joining.ts";
import { loadErrands, playing, yardId } from "../../fixtures/errands.ts";
import { loadWatWorld } from "../../fixtures/wat-world.ts";
import { connectGuest, host } from "./sockets.ts";

const FLAT = loadWatWorld({});
const GAME = { isGamemode: true, systems: { main: {} } };
const YARD = loadErrands({ game: GAME });

async function hangUp({ room, until }, guest) {
  guest.socket.terminate();
  await until(() =>
    room.members.some(({ slot, entry }) => slot === guest.welcome.slot && entry.isAway),
  );
}

describe("coming and going", () => {
  test("a late guest gets the next slot, and everyone hears who is here", async () => {
    const { room, join, run, until } = await host(FLAT);
    const ann = await join("Ann", { secret: room.door.owner });
    await run(100);
    const bob = await join("Bob");
    await until(() => ann.roster.length === 2 && bob.roster.length === 2);
    expect(bob.welcome).toMatchObject({ protocol: PROTOCOL_VERSION, slot: 1, tick: 102 });
    expect(bob.roster).toMatchObject([
      { name: "Ann", isOwner: true },
      { name: "Bob", isOwner: false },
    ]);
  });

  test("the roster gives each guest's delay", async () => {
    const { room, address, hello, join, until } = await host(FLAT);
    const ann = await join("Ann");
    const bob = await connectGuest(address, room.loaded.modSet, hello("Bob"));
    await until(() => ann.roster[0]?.pingMs !== undefined);
    // He takes no steps, so he acknowledges nothing.
    expect(ann.roster[bob.welcome.slot].pingMs).toBeUndefined();
    // A packet is acknowledged at the guest's next step or so, and loopback adds nothing.
    expect(ann.roster[0].pingMs).toBeLessThanOrEqual(50);
  });

  test("a lost guest's player lets go of the keys and waits, and is theirs again when they return", async () => {
    const hosted = await host(FLAT);
    const { join, run, until, player, walk, news } = hosted;
    const ann = await join("Ann");
    ann.input({ kind: "controls", move: [0, 1], yawRad: 1, pitchRad: 0 });
    ann.input({ kind: "action", action: "sprint", isDown: true });
    await until(() => player(ann).buttons.get("sprint")?.isDown);
    const { entity } = player(ann);
    await hangUp(hosted, ann);
    await run();
    expect(player(ann).move).toEqual([0, 0]);
    expect(player(ann).buttons.get("sprint").isDown).toBe(false);
    const again = await join("Ann");
    expect(player(again).entity).toBe(entity);
    await walk(again);
    expect(news).toEqual(["Ann joined", "Ann disconnected", "Ann returned"]);
  });

  test("after a minute the player leaves, and later comes back as who and where they were", async () => {
    const hosted = await host(FLAT);
    const { room, join, skip, player, walk } = hosted;
    const pseudonym = (guest) => pseudonymOf(room.world.state, player(guest), "missions");
    const ann = await join("Ann");
    for (let metres = 0; metres < 4; metres++) await walk(ann);
    const before = { x: player(ann).position[0], pseudonym: pseudonym(ann) };
    await hangUp(hosted, ann);
    skip(AWAY_TICKS);
    expect(room.world.state.players.all).toEqual([]);

    const namesake = await join("Ann", { token: "another browser" });
    expect(pseudonym(namesake)).not.toBe(before.pseudonym);
    const again = await join("Ann", { name: "Annie" });
    expect(player(again)).toMatchObject({ slot: 1, name: "Annie" });
    expect(player(again).position[0]).toBeCloseTo(before.x, 2);
    expect(pseudonym(again)).toBe(before.pseudonym);
  });

  test("a guest who was in a private mission is still in it after a restart", async () => {
    const first = await host(YARD);
    await first.join("Ann");
    const bob = await first.join("Bob");
    bob.input({ kind: "press-button", mod: "runner", id: "heist" });
    await first.until(() => first.room.world.instanceOf(1) !== undefined);
    await first.close();
    await bob.closed;
    expect(bob.closing).toEqual({
      reason: "shutdown",
      message: "The owner has stopped the server.",
    });

    const save = saveWorld(first.room.world);
    const record = structuredClone(first.room.door.record);
    record.guests.shift();
    const second = await host(YARD, {
      door: new Door(record),
      open: (modSet, listeners) => openSave(modSet, save, listeners).world,
    });
    const again = await second.join("Bob");
    expect(again.welcome.slot).toBe(1);
    expect(second.room.world.instanceOf(1)).toBeDefined();
    expect(second.room.world.state.players.all, "the door has forgotten Ann").toEqual([]);
    await second.walk(again);
  });

  test("a second tab takes the player over, and the first is told", async () => {
    const { room, join, walk } = await host(FLAT, { maxPlayers: 1 });
    const first = await join("Ann");
    const second = await join("Ann");
    await first.closed;
    expect(first.closing.reason).toBe("replaced");
    expect(room.world.state.players.all).toHaveLength(1);
    await walk(second);
  });

  test("one whose place is kept may come back under another name, though not under another's", async () => {
    const { room, join, until, player } = await host(FLAT);
    const ann = await join("Ann");
    const { entity, identity } = player(await join("Bob"));
    for (const [wanted, name] of [
      ["Rob", "Rob"],
      ["ann", "ann 2"],
    ]) {
      const back = await join(wanted, { token: "token of Bob" });
      await until(
        () => ann.mirror.players.get(entity)?.name === name && ann.roster[1].name === name,
      );
      expect(player(back)).toMatchObject({ entity, identity, name });
    }
    expect(room.door.guests.map(({ name }) => name)).toEqual(["Ann", "ann 2"]);
  });

  test("reconnecting in a loop is refused, and leaves the last connection alone", async () => {
    const { join, walk } = await host(FLAT);
    const tabs = [];
    for (let count = 0; count < RECONNECTIONS.burst + 2; count++) tabs.push(await join("Ann"));
    expect(tabs.at(-1).closing.reason).toBe("busy");
    await walk(tabs.at(-2));
  });

  test("so is coming and leaving under new tokens, and the roster does not flood the others", async () => {
    const { room, join, until } = await host(FLAT, { now: () => 0 });
    const ann = await join("Ann");
    for (let count = 1; count < ARRIVALS.burst; count++) {
      (await join(`Eve ${count}`)).leave();
      await until(() => room.members.length === 1);
    }
    expect((await join("Eve")).closing.reason).toBe("busy");
    expect(ann.heard.filter(({ kind }) => kind === "roster")).toHaveLength(ROSTERS.burst);
  });

  test("one who leaves from a private mission comes back where they set off", async () => {
    const { room, join, until, walk, player } = await host(YARD);
    const ann = await join("Ann");
    await walk(ann);
    const [x] = player(ann).position;
    ann.input({ kind: "press-button", mod: "runner", id: "heist" });
    await until(() => room.world.instanceOf(0) !== undefined);
    await walk(ann);
    ann.leave();
    await until(() => room.members.length === 0);
    expect(player(await join("Ann")).position[0]).toBeCloseTo(x, 2);
  });

  test("a full room says so, but lets its owner in", async () => {
    const { room, join } = await host(FLAT, { maxPlayers: 1 });
    await join("Ann");
    const message = "This world is full. Try again when someone has left.";
    expect((await join("Bob")).closing).toEqual({ reason: "full", message });
    expect((await join("Cy", { secret: room.door.owner })).welcome.isOwner).toBe(true);
  });

  test("names are printable, never empty, and nobody else's", async () => {
    const { room, join } = await host(FLAT);
    const long = "😀".repeat(16);
    const wanted = ["Ann", "ANN", "A\u200bnn ", "\u202eb\u200fo\u001bb\n", "\u3164", long, long];
    for (const [index, name] of wanted.entries()) await join(name, { token: `${index}` });
    const names = ["Ann", "ANN 2", "A\u200bnn 3", "bob", "Player 5", long, `${"😀".repeat(15)} 2`];
    expect(room.members.map(({ name }) => name)).toEqual(names);
    expect(room.world.state.players.all.map(({ name }) => name)).toEqual(names);
  });
});

describe("the owner", () => {
  test("alone may kick, start gamemodes, fire inputs and see the invite link", async () => {
    const { room, join, run } = await host(YARD);
    const ann = await join("Ann", { secret: room.door.owner });
    const bob = await join("Bob");
    const orders = [
      ["setGamemode", "game"],
      ["fire", yardId("safe"), "Add", "1"],
      ["findEntities", "safe"],
      ["renewInvite"],
      ["invite"],
      ["kick", 1],
    ];
    const { invite } = room.door;
    for (const order of orders) {
      expect(await bob.ask(...order)).toEqual({ refusal: "Only the owner can do that." });
    }
    await run();
    expect([room.world.state.game, room.door.invite]).toEqual([undefined, invite]);
    expect(await bob.ask("gamemodes")).toMatchObject({ value: [{ id: "game", state: "stopped" }] });
    expect((await bob.ask("usage")).value.mods).toHaveLength(4);

    const answers = [];
    for (const order of orders) answers.push((await ann.ask(...order)).value);
    await run();
    expect(answers).toMatchObject([
      "Starting game.",
      `Sent Add to #${playing(room.world).entity("safe")}.`,
      { total: 1 },
      room.door.invite,
      room.door.invite,
      expect.stringContaining("Kicked Bob."),
    ]);
    expect(room.world.state.game.mod).toBe("game");
    expect(room.world.state.players.all.map(({ name }) => name)).toEqual(["Ann"]);
  });

  test.each(["setRunning", "step", "constructor", "__proto__"])(
    "cannot ask for %s",
    async (name) => {
      const { room, join } = await host(FLAT);
      const ann = await join("Ann", { secret: room.door.owner });
      expect(await ann.ask(name)).toEqual({ refusal: "A hosted world cannot do that." });
    },
  );

  test("a kick sticks, under any name and through a renewal", async () => {
    const { room, join } = await host(FLAT);
    const bob = await join("Bob");
    room.kick(0);
    await bob.closed;
    room.renewInvite();
    const again = await join("Bob", { name: "Not Bob" });
    expect([bob.closing.reason, again.closing.reason]).toEqual(["kicked", "kicked"]);
  });

  test("after a renewal the old link works only for those who were here", async () => {
    const { room, join, until } = await host(FLAT);
    const { invite: secret } = room.door;
    (await join("Gone")).leave();
    await until(() => room.members.length === 0);
    await join("Here");
    room.renewInvite();
    const outcomes = [];
    for (const name of ["Here", "Gone", "New"])
      outcomes.push((await join(name, { secret })).closing?.reason);
    expect(outcomes).toEqual([undefined, "wrong-secret", "wrong-secret"]);
    expect((await join("New")).isPlaying).toBe(true);
  });

  test("renewing the owner's link makes guests of those who came by the old one", async () => {
    const { room, join } = await host(FLAT);
    const { owner: secret } = room.door;
    const ann = await join("Ann", { secret });
    room.renewOwner();
    expect(await ann.ask("invite")).toHaveProperty("refusal");
    expect((await join("Ann", { secret })).closing.reason).toBe("wrong-secret");
  });

  test("hears mods' logs, and guests only their faults", async () => {
    const run = '(at-tick 9 (call $log.write (text "private"))) (at-tick 10 unreachable)';
    const { room, join, until } = await host(loadWatWorld({ aa: { systems: { main: { run } } } }));
    const guests = [await join("Ann", { secret: room.door.owner }), await join("Bob")];
    const kindsOf = ({ heard }) =>
      heard
        .flatMap(({ kind, json }) => (kind === "push" ? JSON.parse(json).lines : []))
        .map(({ kind }) => kind);
    await until(() => guests.every((guest) => kindsOf(guest).length > 0));
    expect(guests.map(kindsOf)).toEqual([["log", "fault"], ["fault"]]);
  });
});

describe("a change of mods", () => {
  test("keeps the world and its players, and asks each to accept again", async () => {
    const { room, join, player, walk } = await host(FLAT);
    const ann = await join("Ann");
    await walk(ann);
    const { lockHash: lock } = room.stage;
    const before = { tick: room.world.tick, x: player(ann).position[0] };
    const { differences } = room.changeMods(loadWatWorld({ game: GAME }));
    expect(differences).toMatchObject([{ mod: "game", kind: "mod-added" }]);
    expect(room.world.tick).toBe(before.tick);
    await ann.closed;
    expect(ann.closing.reason).toBe("mods-changed");
    expect((await join("Ann", { lock })).closing.reason).toBe("wrong-lock");
    const again = await join("Ann");
    expect(player(again).position[0]).toBeCloseTo(before.x, 2);
    await walk(again);
  });

  test("that is refused leaves everything as it was", async () => {
    const { room, join, walk } = await host(FLAT);
    const ann = await join("Ann");
    const [world, hash] = [room.world, room.world.hash()];
    const unsound = loadWatWorld({ aa: { module: Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0) } });
    expect(() => room.changeMods(unsound)).toThrow(/memory|run-system/);
    expect(room.world).toBe(world);
    expect(world.hash()).toBe(hash);
    await walk(ann);
  });
});
