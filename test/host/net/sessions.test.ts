// Whole games, played by guests who see only their own pages. A round trip takes 300 ms.
import { join } from "node:path";
import { expect, test } from "vitest";
import { INSTALL_ROOT } from "../../../host/disk/install-root.ts";
import { Playback } from "../../../host/runtime/recording/playback.ts";
import { Recorder } from "../../../host/runtime/recording/recorder.ts";
import { Recording } from "../../../host/runtime/recording/recording.ts";
import { openFolder } from "../../fixtures/compiled-world.ts";
import { loadWithRunner, ringAt } from "../../fixtures/street-missions.ts";
import { place } from "../../fixtures/wired-world.ts";
import { at, mission } from "../../kernel/sessions/high-street.ts";
import { apart, type Friend, type Party } from "./party.ts";
import { besideSaloon, partyOn, takeTheWheel, withTownMods } from "./prediction/ground.ts";

/** It starts at x, and is won by crossing a line 12 m to the north. */
function dash(name: string, x: number, more = {}) {
  const line = { ...at(x, 1, -12), kv: { size: [30, 4, 2] } };
  const done = { on: { target: "line", output: "OnPlayerEnter" } };
  return mission(name, {
    ...ringAt(x, 0),
    players: [2, 32],
    layer: [place("line", "trigger", line)],
    objectives: [{ id: "win", text: "heist:strings/en/win", done }],
    rewards: { money: 100 },
    ...more,
  });
}

const { mods, grants } = withTownMods("vehicles", "missions");
const street = loadWithRunner(
  {
    depends: ["street"],
    documents: [
      { kind: "strings", id: "heist:strings/en", entries: { win: "Win" } },
      dash("open", 100),
      dash("secret", 200, { placement: "private_only" }),
    ],
  },
  {},
  { mods: ["street", "heist", ...mods], grants },
);

const isOnMission = (friend: Friend) => friend.widgets("task").length > 0;
const hasPassed = (friend: Friend) => friend.widgets("banner")[0]?.title === "Mission passed";
const walletOf = (friend: Friend) => friend.widgets("table")[0].rows[0].join(" ");
const playersSeenBy = ({ screen }: Friend) => screen.frame.players.map(({ name }) => name).sort();

function move(party: Party, friends: Friend[], forward: number, ticks: number) {
  for (const friend of friends) friend.move(0, forward);
  party.run(ticks);
}

test("a party walks into a mission in the shared world, and each is paid", () => {
  const party = partyOn(street);
  const friends = [99.5, 100.5].map((x, n) => party.invite(`P${n}`, { at: [x, 0, 3] }));
  move(party.gather(), friends, 1, 45);
  move(party, friends, 0, 0);
  party.until(() => friends.every(isOnMission));
  expect([party.world.state.sessions.count, party.world.instances.size]).toEqual([1, 0]);
  move(party, friends, 1, 0);
  party.until(() => friends.every(hasPassed));
  expect(friends.map(walletOf)).toEqual(["Wallet £100", "Wallet £100"]);
  expect(friends.flatMap(({ corrections }) => corrections)).toEqual([]);
});

test("a driver and a walker go to a private instance and back, and the server's recording of it replays exactly", async () => {
  const party = partyOn(street);
  const { car, friend: ada } = besideSaloon(party, "Ada", [199.6, 4]);
  const bob = party.invite("Bob", { at: [204, 0, 0] });
  const cyd = party.invite("Cyd", { at: [210, 0, 10], predicts: false });
  const recorder = new Recorder();
  recorder.begin(party.run(1).world, street);
  takeTheWheel(party.gather(), ada, car);
  ada.move(0, 0.5);
  party.until(() => ada.self.position[2] < 2.4);
  ada.move(0, 0);
  ada.hold("jump");
  const isStillAtTheWheel = () => {
    expect([ada.self.seat.entity, ada.screen.things.has(car)]).toEqual([car, true]);
    return true;
  };
  party.until(() => isStillAtTheWheel() && [ada, bob].every(isOnMission)).run(10);

  const instances = party.friends.map(({ self }) => party.world.instanceOf(self.slot));
  expect(instances).toEqual([1, 1, undefined]);
  expect([ada, bob, cyd].map(playersSeenBy)).toEqual([["Ada", "Bob"], ["Ada", "Bob"], ["Cyd"]]);
  expect([ada.body, bob.body, cyd.screen.things.has(car)]).toEqual([car, bob.self.entity, false]);

  ada.hold("jump", false);
  ada.move(0, 0.5);
  party.until(() => isStillAtTheWheel() && [ada, bob].every(hasPassed));
  ada.move(0, 0);
  ada.hold("jump");
  party.until(() => Math.hypot(...ada.self.velocity) < 0.05).run(40);
  expect([party.world.instances.size, ada.body, playersSeenBy(cyd).length]).toEqual([0, car, 3]);
  expect([ada, bob].map(walletOf)).toEqual(["Wallet £100", "Wallet £100"]);
  expect(apart(cyd.sees(car), ada.sees(car))).toBeLessThan(0.05);
  expect([ada.corrections, bob.corrections]).toEqual([[], []]);

  const playback = new Playback(new Recording((await recorder.pack()).file, ""), street.modSet);
  while (playback.tick < party.world.tick) playback.step();
  expect([playback.divergence, playback.world.hash()]).toEqual([undefined, party.world.hash()]);
  playback.world.release();
});

test("each of 32 players is shown their own mission marker, and then their party's task and waypoint", () => {
  const party = partyOn(street);
  const friends = Array.from({ length: 32 }, (_, n) => {
    const place = [97.2 + 0.8 * (n % 8), 0, 2.2 + 0.8 * Math.floor(n / 8)];
    return party.invite(`P${n}`, { at: place, predicts: false });
  });
  party.gather().until(() => friends.every((friend) => friend.widgets("sign").length === 1));
  for (const { screen, self } of friends) {
    const beacons = screen.frame.held.filter(({ kind }) => kind === "beacon");
    expect(beacons).toMatchObject([{ player: self.entity, position: [100, 0, 0] }]);
  }
  move(party, friends, 1, 45);
  move(party, friends, 0, 0);
  party.until(() => friends.every(isOnMission));
  for (const friend of friends) {
    expect([friend.widgets("task").length, friend.widgets("waypoint").length]).toEqual([1, 1]);
  }
  expect(party.world.mods().flatMap(({ faults }) => faults)).toEqual([]);
});

test("a gamemode puts each bowler at the line with a ball in hand, and everyone sees everyone's score", async () => {
  const party = partyOn(await openFolder(join(INSTALL_ROOT, "examples/bin_bowling")));
  const friends = [party.invite("Ada"), party.run(5).invite("Bob")];
  const boardOf = (friend: Friend) =>
    friend.widgets("scoreboard")[0].rows.map(({ cells }) => `${cells[0]} ${cells.at(-1)}`);
  const totalOf = ({ self }: Friend) =>
    party.world.editor.get(self.entity, "bin_bowling:card").rolls.reduce((a, b) => a + b);
  const bowled = ({ self }: Friend) =>
    party.world.editor.get(self.entity, "bin_bowling:card").count;
  const bowlerOf = () => friends.find(({ self }) => self.holding && self.help.length > 0);
  party.gather();
  while (friends.some((friend) => bowled(friend) === 0)) {
    party.until(bowlerOf).run(10);
    const bowler = bowlerOf();
    const before = bowled(bowler);
    expect(apart(bowler.sees(bowler.self.holding), bowler.self.eye)).toBeCloseTo(0.75, 1);
    bowler.hold("primary");
    party.run(60);
    bowler.hold("primary", false);
    party.until(() => bowled(bowler) > before).run(25);
  }
  const [reds, blues] = friends.map(totalOf);
  expect([reds > 0, blues > 0]).toEqual([true, true]);
  for (const friend of friends) {
    expect(boardOf(friend)).toEqual([
      `Reds ${reds}`,
      `Ada ${reds}`,
      `Blues ${blues}`,
      `Bob ${blues}`,
    ]);
  }
});
