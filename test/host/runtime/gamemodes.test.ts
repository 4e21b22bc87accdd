// A gamemode in a whole world: its file, saves, recordings, reloads and private instances.
import { expect, test } from "vitest";
import { reopenWorld } from "../../../host/runtime/reload/reopen-world.ts";
import { canSwapCode } from "../../../host/runtime/reload/swap-code.ts";
import { CUBE } from "../../fixtures/client-library.ts";
import { programOf } from "../../fixtures/kernel-world.ts";
import { EVERYDAY_CAPS } from "../../fixtures/mod-sketch.ts";
import { playbackOf, recordStroll } from "../../fixtures/recorded-yard.ts";
import { onStarted, reopen, spawn, stepped, store } from "../../fixtures/saved-harbour.ts";
import { loadWatWorld, startWorld } from "../../fixtures/wat-world.ts";
import { iid, overlayMod, place } from "../../fixtures/wired-world.ts";
import { probe } from "../api/probe.ts";

function missionOf(mod: string) {
  const done = { on: { target: "goal", output: "OnTrigger" } };
  const { slug: _, ...goal } = place("goal", "relay", { iid: `${mod}:mission/job#goal` });
  return [
    { kind: "strings", id: `${mod}:strings/main`, entries: { go: "Go" } },
    {
      kind: "mission",
      id: `${mod}:mission/job`,
      type: "rails",
      placement: "prefer_shared",
      players: [1, 4],
      layer: [goal],
      objectives: [{ id: "go", text: `${mod}:strings/main/go`, done }],
    },
  ];
}

const JOINER = `(call $events.read (event-column "JoinedGame" "player" "entity") (out))
  (local.set $n (i32.load (out-pointer)))`;

/** It counts ticks in its memory. Whoever joins is tagged, armed and put in a team. */
function tagMod(entries: object[] = []) {
  return overlayMod("tag", [place("base", "relay"), ...entries], {
    isGamemode: true,
    caps: [...EVERYDAY_CAPS, "player.manage"],
    components: { it: {} },
    classes: { bat: { parts: [CUBE], components: { tool: {} } } },
    documents: missionOf("tag"),
    wat: "(global $ticks (mut i32) (i32.const 0))",
    systems: {
      begin: onStarted(
        `(call $game.define-team (i32.const 1) (text "Red") ${"(f32.const 1) ".repeat(3)})`,
      ),
      count: {
        run: `(global.set $ticks (i32.add (global.get $ticks) (i32.const 1))) ${store("ticks", "(global.get $ticks)")}`,
      },
      welcome: {
        eventsIn: ["JoinedGame"],
        writes: ["tag:it"],
        run: `(if (call $events.count (event "JoinedGame")) (then ${JOINER}
          (call $game.assign (local.get $n) (i32.const 1))
          (call $entities.add (local.get $n) (component "tag:it"))
          (call $manage.equip (local.get $n) ${spawn("tag:class/bat")})))`,
      },
    },
  });
}

/** It stores how many missions there were when its memory was fresh. */
const RUNNER = {
  caps: ["session.host", "catalogue.read", "storage.mod"],
  documents: missionOf("runner"),
  wat: "(global $hasRead (mut i32) (i32.const 0))",
  systems: {
    main: {
      run: `(if (i32.eqz (global.get $hasRead)) (then (global.set $hasRead (i32.const 1))
        (call $catalogue.of-kind (text "mission") (out)) ${store("missions", "(out-length)")}))`,
    },
  },
};

const grants = { tag: ["player.manage"], runner: ["session.host"] };
const load = (tag = tagMod(), gamemode = "tag") =>
  loadWatWorld({ tag, runner: RUNNER }, { grants, gamemode });
const loaded = load();
const { modSet } = loaded;
const START = { kind: "start-gamemode", mod: "tag" };
const STOP = { kind: "stop-gamemode" };

function after(world, ...inputs) {
  for (const input of inputs) world.queueInput(input);
  return stepped(world, 2);
}

const playing = () => after(startWorld(modSet).world, { kind: "join", slot: 0, name: "Ada" });
const stored = (world, mod: string, key: string) => world.state.mods.named(mod).storage.get(key)[0];
const tagged = (realm) => realm.editor.entitiesWith("tag:it").length;
const hasBase = ({ state }, slug = "base") => !!state.instances.withId(iid(slug, "tag"));

/** The runner asks for the mission, for everyone. */
function open(world, mod: string, isPrivate = true) {
  const runner = world.state.mods.named("runner");
  const { program } = runner;
  const party = world.state.players.all.map(({ entity }) => entity);
  let verdict: string;
  runner.program = programOf([
    (call) => {
      verdict = call.sessions.open({ mission: `${mod}:mission/job`, params: {}, party, isPrivate });
    },
  ]);
  world.step();
  runner.program = program;
  stepped(world, 2);
  return verdict;
}

test.each([
  ["runner", 'its "role" is "always"'],
  ["tagg", 'does not load "tagg". Did you mean "tag"?'],
])("a world may not start with %s", (id, words) => {
  expect(() => load(tagMod(), id)).toThrow(words);
});

test("a world starts with the one that it names, even by way of a save from before its first tick", () => {
  const { world } = reopen(startWorld(modSet).world, modSet);
  expect(
    stepped(world, 1)
      .mods()
      .find(({ id }) => id === "tag").isPlayed,
  ).toBe(true);
});

test("its memory is new at each start", () => {
  const world = stepped(playing(), 5);
  expect(stored(world, "tag", "ticks")).toBe(7);
  expect(stored(after(world, STOP), "tag", "ticks")).toBe(7);
  expect(stored(after(world, START), "tag", "ticks")).toBe(2);
});

test("a save goes on exactly, and one that has stopped stays stopped", () => {
  const world = playing();
  const { world: copy, report } = reopen(world, modSet);
  expect(report.isExact).toBe(true);
  expect(stepped(copy, 3).hash()).toBe(stepped(world, 3).hash());
  const stopped = stepped(reopen(after(world, STOP), modSet, { isPortable: true }).world, 2);
  expect([stopped.state.game, stopped.entityCount]).toEqual([undefined, 1]);
});

test("if it is missing from a save it stops, and only its storage waits for it", () => {
  const without = loadWatWorld({ runner: RUNNER }, { grants: { runner: grants.runner } }).modSet;
  const { world, report, said } = reopen(playing(), without);
  expect(said).toContain("tag: It was being played, and has stopped. Only its storage is kept.");
  expect(report.dormant).toEqual([{ mod: "tag", isMissing: true, text: "1 stored value" }]);
  const back = stepped(reopen(stepped(world, 2), modSet).world, 2);
  expect([back.entityCount, tagged(back), stored(back, "tag", "ticks")]).toEqual([1, 0, 2]);
});

test("a recording replays starts, stops and sitting out", async () => {
  const script = { 5: { kind: "take-part", slot: 0, isOn: false }, 10: STOP, 15: START };
  const afterTick = (world) => script[world.tick] && world.queueInput(script[world.tick]);
  const { world, file } = await recordStroll(loaded, 20, { afterTick });
  const { playback } = playbackOf(file);
  playback.seek(20);
  expect([playback.divergence, playback.world.hash()]).toEqual([undefined, world.hash()]);
  expect(playback.world.state.game.members).toMatchObject([{ team: 1, isPlaying: true }]);
});

test("a reload keeps the game and follows its overlay, or starts it if it has stopped", () => {
  const edited = load(tagMod([place("extra", "relay")])).modSet;
  const world = playing();
  const reloaded = reopenWorld(world, edited, "tag", { clock: false }).world;
  expect([hasBase(reloaded, "extra"), reloaded.entityCount]).toEqual([true, world.entityCount + 1]);
  expect(reloaded.state.game).toEqual(world.state.game);
  expect(canSwapCode(world, "tag")).toBe(true);
  expect(canSwapCode(after(world, STOP), "tag")).toBe(false);
  expect(hasBase(reopenWorld(world, edited, "tag", { clock: false }).world)).toBe(true);
});

test("its missions are listed, and run, only while it is played", () => {
  const world = playing();
  expect([stored(world, "runner", "missions"), open(world, "tag", false)]).toEqual([2, "opened"]);
  after(world, STOP);
  expect([world.state.sessions.running, world.entityCount]).toEqual([[], 1]);
  expect([stored(world, "runner", "missions"), open(world, "tag")]).toEqual([1, "unavailable"]);
});

test.each(["opened", "evacuated"])("it is not played in another mod's instance, %s", (how) => {
  const world = playing();
  open(world, "runner", how === "opened");
  const { state } = after(world, { kind: "evacuate", session: 1 }).instances.get(1);
  expect([state.game, hasBase({ state }), state.players.all[0].tool]).toEqual([
    undefined,
    false,
    undefined,
  ]);
  expect(world.state.game.members).toMatchObject([{ team: 1, isPlaying: false }]);
  expect(stepped(reopen(world, modSet).world, 2).hash()).toBe(stepped(world, 2).hash());
  after(world, { kind: "close-instance", session: 1 });
  expect(world.state.game.members).toMatchObject([{ team: 1, isPlaying: true }]);
});

test("a party that was away when it stopped brings nothing of it home", () => {
  const world = playing();
  open(world, "runner");
  expect(tagged(after(world, STOP).instances.get(1))).toBe(1);
  after(world, { kind: "close-instance", session: 1 });
  expect([world.entityCount, tagged(world)]).toEqual([1, 0]);
});

test("it is played in its own mission's instance, which closes if it stops or starts again", () => {
  for (const input of [STOP, START]) {
    const world = playing();
    open(world, "tag");
    const instance = world.instances.get(1);
    expect([hasBase(instance), instance.state.game.members[0].team]).toEqual([true, 1]);
    expect([after(world, input).instances.size, world.state.players.all.length]).toEqual([0, 1]);
  }
});

test("any mod may show one scoreboard, which is cut to size", () => {
  const lines = [
    "Name\tPins",
    "Ada\t9",
    `${"B".repeat(99)}${"\t1".repeat(9)}`,
    ...Array(99).fill("x"),
  ];
  const code = `(i32.store (i32.const 16) (i32.const 7))
    (repeat 2 (call $ui.scoreboard (i32.const 0) (text "${lines.join("\n")}")
      (f32list 2 0.5 0 -1 0 0) (i32.const 16) (i32.const 1)))`;
  const { world } = probe(code, { caps: ["ui.widgets"] });
  const [{ headings, rows }, second] = world.state.stage.panelsFor(0)[0].widgets;
  expect([headings, rows.length, second]).toEqual([["Name", "Pins"], 80, undefined]);
  expect(rows.slice(0, 2)).toEqual([
    { cells: ["Ada", "9"], colour: [1, 0.5, 0], player: 7 },
    { cells: ["B".repeat(64), ..."1111111"], player: 0 },
  ]);
});
