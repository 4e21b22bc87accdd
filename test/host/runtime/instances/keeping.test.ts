// Saves, recordings, hot reload and the command line, in mid-mission.
import { expect, test } from "vitest";
import { WorldChecksum } from "../../../../host/runtime/instances/world-sums.ts";
import { divergenceLines } from "../../../../host/runtime/recording/divergence.ts";
import { Playback } from "../../../../host/runtime/recording/playback.ts";
import { Recorder } from "../../../../host/runtime/recording/recorder.ts";
import { Recording } from "../../../../host/runtime/recording/recording.ts";
import { reopenWorld } from "../../../../host/runtime/reload/reopen-world.ts";
import { canSwapCode } from "../../../../host/runtime/reload/swap-code.ts";
import { openSave } from "../../../../host/runtime/saves/open-save.ts";
import { packSave, unpackSave } from "../../../../host/runtime/saves/save-file.ts";
import { saveWorld } from "../../../../host/runtime/saves/save-world.ts";
import { decodeData, encodeData } from "../../../../host/runtime/stored/section-data.ts";
import { World } from "../../../../host/runtime/world.ts";
import { InputError } from "../../../../kernel/formats/diagnostic.ts";
import { errands, loadErrands, playing } from "../../../fixtures/errands.ts";
import { reopen } from "../../../fixtures/saved-harbour.ts";

const loaded = loadErrands();
const { modSet } = loaded;

/** Ada is in one instance with the cart and Bo has been evacuated to another, half way through. */
function midMission() {
  const game = errands(modSet).join(1, "Bo");
  game.seat(0, game.entity("cart")).ask("heist").ask("dash", 1).walk(1, 1).step(55);
  game.world.queueInput({ kind: "evacuate", session: 2 });
  return game.step(2);
}

test("a save or a snapshot from any tick round a crossing goes on with every later hash equal", () => {
  const game = errands(modSet);
  const { world } = game.seat(0, game.entity("cart"));
  const script = new Map([
    [0, { kind: "press-button", player: game.player(0).entity, mod: "runner", id: "heist" }],
    [3, { kind: "fire-input", entity: game.entity("safe"), input: "Add", value: 4, instance: 1 }],
  ]);
  const copies: World[] = [];
  const counts = new Set<number>();
  for (let tick = 0; tick < 12; tick++) {
    const opened = openSave(modSet, unpackSave(packSave(saveWorld(world)), ""), { clock: false });
    expect(opened.report).toMatchObject({ isExact: true, differences: [] });
    copies.push(
      opened.world,
      World.restore(modSet, structuredClone(world.snapshot()), { clock: false }),
    );
    for (const one of [world, ...copies]) {
      if (script.has(tick)) one.queueInput(script.get(tick));
      one.step();
    }
    expect(new Set(copies.map((copy) => copy.hash())), `tick ${tick}`).toEqual(
      new Set([world.hash()]),
    );
    counts.add(world.instances.size);
  }
  expect([[...counts], game.results().length]).toEqual([[0, 1], 1]);
});

test.each([
  ["portably", modSet, { isPortable: true }],
  ["as a browser continues", modSet, { occasion: "session" }],
  ["under other mods", loadErrands({ extra: {} }).modSet, {}],
])("missions in instances finish and pay once when a save is opened %s", (_, mods, options) => {
  const before = midMission();
  const { world, log } = reopen(before.world, mods, options);
  expect([...world.instances.keys()]).toEqual([1, 2]);
  const game = playing(world)
    .stepUntil(() => log.length > 0)
    .win()
    .step(10);
  expect(log.map((line) => line.replace(/ in \d+/, ""))).toEqual([
    "runner: Bo succeeded for 100",
    "runner: Ada succeeded for 100",
  ]);
  expect(game.player(0).seat.entity).toBe(before.entity("cart"));
  expect([world.state.dormant, world.editor.entitiesWith("seat").length]).toEqual([[], 3]);
});

test("a party whose instance is missing from a save comes back as it left", () => {
  const { world } = midMission();
  const sections = new Map(
    [...saveWorld(world)].filter(([name]) => !name.startsWith("instance/1/")),
  );
  const game = playing(openSave(modSet, sections, { clock: false }).world).step(2);
  expect([game.world.instanceOf(0), game.player(0).seat.entity]).toEqual([
    undefined,
    game.entity("cart"),
  ]);
});

test.each([
  [
    "an instance that nobody went to",
    (trips) => trips.pop(),
    /instance\/2.* an instance of this world/,
  ],
  [
    "a traveller whose own row is undefined",
    ([trip]) => Object.assign(trip.travellers[0].rows, { entities: undefined }),
    /the rows of one entity/,
  ],
  ["a traveller twice", ([trip]) => trip.travellers.push(trip.travellers[0]), /that are away/],
  [
    "another entity's rows",
    ([trip]) => Object.assign(trip.travellers[0], { entity: 2 }),
    /rows of one entity/,
  ],
])("a save with %s is refused", (_, change, message) => {
  const sections = saveWorld(midMission().world);
  const trips = decodeData(sections.get("trips"), { file: "", section: "" });
  change(trips);
  const open = () => openSave(modSet, sections.set("trips", encodeData(trips)));
  expect(open).toThrow(InputError);
  expect(open).toThrow(message);
});

test("a player can leave a world whose saved traveller has an empty list of players", () => {
  const sections = saveWorld(midMission().world);
  const trips = decodeData(sections.get("trips"), { file: "", section: "" });
  trips[0].travellers.find(({ rows }) => !rows.players).rows.players = [];
  const { world } = openSave(modSet, sections.set("trips", encodeData(trips)), {
    isPortable: true,
  });
  world.queueInput({ kind: "leave", slot: 0 });
  world.step();
  expect(world.realms.flatMap(({ state }) => state.players.inSlot(0) ?? [])).toEqual([]);
});

test("the hash and the checksum notice a change in an instance", () => {
  const game = midMission();
  const checksum = new WorldChecksum(game.world);
  const [hash, sum] = [game.world.hash(), checksum.take()];
  game.here.editor.set(game.entity("barrow"), "yard:note", { count: 1 });
  expect([game.world.hash() === hash, checksum.take() === sum]).toEqual([false, false]);
});

async function recordMissions(meddle = (_) => {}) {
  const game = errands(modSet).join(1, "Bo");
  const { world } = game.seat(0, game.entity("cart"));
  const recorder = new Recorder();
  recorder.begin(world, loaded);
  game.ask("heist").ask("dash", 1).walk(1, 1).step(30);
  world.queueInput({ kind: "evacuate", session: 2 });
  meddle(game.step(5));
  // Packing cuts a keyframe, here with both instances open.
  await recorder.pack();
  const middle = { tick: game.step(3).world.tick, hash: world.hash() };
  game
    .stepUntil(() => game.results().length > 0)
    .win()
    .step(5);
  return { game, middle, recording: new Recording((await recorder.pack()).file, "") };
}

test("a recording holds each crossing as an input, replays exactly and seeks into an instance", async () => {
  const { game, middle, recording } = await recordMissions();
  const inputs = [1, 2].flatMap((index) => recording.streamsTo(index).inputs);
  expect(
    inputs.flatMap(([, one]) => ("session" in one ? `${one.kind} ${one.session}` : [])),
  ).toEqual(["open-instance 1", "evacuate 2", "close-instance 2", "close-instance 1"]);
  const playback = new Playback(recording, modSet);
  while (playback.tick < recording.endTick) playback.step();
  expect([playback.divergence, playback.world.hash()]).toEqual([undefined, game.world.hash()]);

  const simulated = playback.simulatedTicks;
  playback.seek(middle.tick);
  expect([playback.world.hash(), playback.world.instances.size]).toEqual([middle.hash, 2]);
  expect(playback.simulatedTicks - simulated).toBe(3);
});

test("a replay that differs in an instance says which, and where", async () => {
  const { recording } = await recordMissions((game) => {
    game.here.editor.set(game.entity("barrow"), "yard:note", { count: 1 });
    game.step();
  });
  const playback = new Playback(recording, modSet);
  while (!playback.divergence) playback.step();
  expect(playback.divergence.tick).toBe(recording.keyframes[1].tick - 1);
  expect(divergenceLines(playback.divergence, 5).at(-1)).toMatch(
    /#barrow.* in instance 1\) "yard:note"/,
  );
});

test("new code reaches every instance, and is refused if it faults in only one", () => {
  const edition = (run: string) =>
    loadErrands({ probe: { caps: [], systems: { tick: { run } } } }).modSet;
  const game = errands(edition(""));
  expect(canSwapCode(game.world, "probe")).toBe(true);
  const { world } = game.ask("heist");
  expect(canSwapCode(world, "probe")).toBe(false);

  const log = [];
  const options = { clock: false, onLog: (line) => log.push(line) };
  const reloaded = reopenWorld(world, edition(`(call $log.write (text "new"))`), "probe", options);
  expect(log.map(({ text, instance }) => [text, instance])).toEqual([
    ["new", undefined],
    ["new", 1],
  ]);
  expect(reloaded.world.instanceOf(0)).toBe(1);
  const broken = edition("(if (call $sessions.is-instance) (then unreachable))");
  expect(() => reopenWorld(world, broken, "probe", options)).toThrow(/probe/);
});

test("the checksum follows a party that has been away and back since it was last taken", () => {
  const game = errands(modSet);
  const { world } = game.seat(0, game.entity("cart"));
  const checksum = new WorldChecksum(world);
  checksum.take();
  game.ask("heist").win();
  world.editor.set(game.entity("cart"), "transform", { position: [6, 3, 0] });
  game.step(5);
  const copy = World.restore(modSet, world.snapshot(), { clock: false });
  expect(checksum.take()).toBe(new WorldChecksum(copy).take());
});

test("an instance closes though it has a builder whom the shared world lacks", () => {
  const game = errands(modSet).ask("heist");
  const builder = { id: "builder_1", account: "ann", name: "Ann", buddies: [], ioPerTick: 1 };
  game.world.queueInput({ kind: "set-builder", builder, instance: 1 });
  expect(game.step().here.state.builders.all).toEqual([builder]);
  expect(game.win().world.instances.size).toBe(0);
});
