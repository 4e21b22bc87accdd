import fc from "fast-check";
import { describe, expect, test } from "vitest";
import wavefile from "wavefile";
import { Mirror } from "../../../../host/net/mirror/mirror.ts";
import { packRow } from "../../../../host/net/wire/rows.ts";
import { ENTRY_KINDS, Entry } from "../../../../host/net/wire/state/packet.ts";
import { World } from "../../../../host/runtime/world.ts";
import { WORLD_ENTITY } from "../../../../kernel/entities/entity-store.ts";
import { tileKey } from "../../../../kernel/fields/field-grid.ts";
import { RandomStream } from "../../../../kernel/mod/random-stream.ts";
import { poseOf, setPose } from "../../../../kernel/space/entity-pose.ts";
import { CUBE } from "../../../fixtures/client-library.ts";
import { loadErrands, playing } from "../../../fixtures/errands.ts";
import { watModSet } from "../../../fixtures/wat-world.ts";
import { gapBetween, Relay } from "./relay.ts";

const noisy = {
  components: { load: { fields: { values: { type: "floats", length: 64 } } } },
  classes: { beacon: { components: { "noisy:load": {} } } },
  systems: { show: { phase: "post", every: 3600, reads: ["noisy:load"], run: "" } },
};
const hum = new wavefile.WaveFile();
hum.fromScratch(1, 8000, "16", Array(800).fill(0));
const quiet = {
  assets: { "hum.wav": hum.toBuffer() },
  documents: [
    { kind: "sound", id: "quiet:sound/hum", files: ["hum.wav"], bus: "sfx" },
    {
      kind: "particle",
      id: "quiet:particle/dust",
      count: [1, 1],
      lifeS: [1, 1],
      speedMs: [1, 1],
      sizeM: [1, 1],
    },
  ],
  components: {
    tally: { fields: { count: { type: "int" }, note: { type: "string", maxBytes: 9 } } },
  },
  classes: {
    marker: {},
    crate: { extends: ["core:prop_physics"], parts: [CUBE], components: { "quiet:tally": {} } },
    hatch: {
      extends: ["core:prop_physics"],
      parts: [CUBE, { ...CUBE, name: "lid", collider: { ...CUBE.collider, offset: [3, 0, 0] } }],
    },
  },
  systems: { show: { phase: "post", every: 3600, reads: ["quiet:tally"], run: "" } },
};
const plain = watModSet({ noisy, quiet });
const errands = loadErrands({ quiet }).modSet;

const WHITE = [1, 1, 1];
const UPRIGHT = [0, 0, 0, 1];

/** One guest, in slot 0 at the origin, who has the whole world. */
function hosted(listener = {}, modSet = plain) {
  const world = World.start(modSet, { clock: false });
  const relay = new Relay(world);
  const viewer = relay.join(0, [0, 0, 0], listener);
  relay.run(10);
  const { state, editor } = world;
  return {
    world,
    state,
    relay,
    viewer,
    status: () => relay.replicator.statusOf(0),
    place: (classId: string, position: number[]) =>
      editor.place(classId, { components: { transform: { position } } }),
    moveTo: (entity: number, position: number[]) =>
      setPose(state, entity, { position, rotation: UPRIGHT }),
    /** As that mod's `post` system would. */
    show(mod: string, showing) {
      const system = state.systems.find(({ id }) => id === `${mod}:system/show`);
      state.stage.show(system, { held: [], widgets: [], ...showing });
    },
  };
}

describe("things", () => {
  test("a spawn binds its entity to its instance id, class and mod, and a despawn follows", () => {
    const heard = [];
    const { state, relay, viewer, place } = hosted(
      {
        onSpawn: ({ eid, rows }) => heard.push(["spawn", eid, rows.length]),
        onDespawn: (eid) => heard.push(["despawn", eid]),
      },
      errands,
    );
    const placed = [...viewer.mirror.things.values()].find(({ iid }) => iid?.endsWith("barrow"));
    expect(placed).toMatchObject({ classId: "yard:class/cart", mod: "yard", epoch: 0 });
    expect(state.entities.instanceIds.get(placed.eid)).toBe(placed.iid);

    heard.length = 0;
    const marker = place("quiet:class/marker", [1.234567, 2, 3]);
    relay.run(6);
    expect(viewer.screen.poseOf(marker)).toEqual([Math.fround(1.234567), 2, 3, ...UPRIGHT]);
    state.entities.destroy([marker]);
    relay.run(6);
    expect(viewer.screen.things.has(marker)).toBe(false);
    expect(heard).toEqual([
      ["spawn", marker, 1],
      ["despawn", marker],
    ]);
  });

  test("a change of hands reaches the spawn, and then a row of an earlier epoch is dropped", () => {
    const { state, relay, viewer, place } = hosted();
    const eid = place("quiet:class/marker", [1, 0, 0]);
    relay.run(4);
    const title = { entity: eid, epoch: 0xffff, owner: state.players.inSlot(0).entity };
    relay.run(1);
    relay.run(1, () => state.ownership.add(title));
    const thing = viewer.mirror.things.get(eid);
    expect([thing.owner, thing.epoch, thing.rows[0].epoch]).toEqual([0, 0xffff, 0xffff]);
    // Nobody may own a marker, so the next tick takes it back, and the epoch wraps.
    relay.run(2);
    expect([thing.owner, thing.epoch]).toEqual([undefined, 0]);

    const placeAfterRowOf = (epoch: number) => {
      viewer.isReading = false;
      relay.run(2);
      const row = packRow({ ...thing.rows[0], epoch, position: [9, 0, 0] });
      viewer.mirror.receive(
        Uint8Array.of(...viewer.inFlight.pop(), ENTRY_KINDS + Entry.rows, ...row),
      );
      return thing.rows[0].position[0];
    };
    expect([0xffff, 0].map(placeAfterRowOf)).toEqual([1, 9]);
  });

  test("rows come at 30, 20 and 5 Hz by distance, and a world at rest costs only headers", () => {
    const rows = new Map();
    const { world, relay, place, moveTo } = hosted({
      onRow: ({ eid }) => rows.set(eid, (rows.get(eid) ?? 0) + 1),
    });
    const movers = [20, 150, 900].map((x) => [place("quiet:class/marker", [x, 1, 0]), x]);
    const move = () => {
      for (const [entity, x] of movers) moveTo(entity, [x, 1, world.tick / 20]);
    };
    relay.run(24, move);
    rows.clear();
    relay.run(120, move);
    expect(movers.map(([entity]) => rows.get(entity) / 2)).toEqual([30, 20, 5]);
    relay.run(120);
    expect(relay.rateOver(60, 0)).toBeLessThanOrEqual(30 * 5);
  });

  test("through jitter and a stall a falling body never jumps, and it lands exactly", () => {
    const { state, relay, viewer, place } = hosted();
    const crate = place("quiet:class/crate", [5, 30, 5]);
    const random = RandomStream.named("1", "test", "jitter");
    const heights = [];
    for (let tick = 0; tick < 120; tick++) {
      viewer.isReading = (tick < 70 || tick > 80) && random.nextFraction() < 0.5;
      relay.run(1);
      if (viewer.screen.things.has(crate)) heights.push(viewer.screen.poseOf(crate)[1]);
    }
    const falls = heights.slice(1).map((y, index) => heights[index] - y);
    expect(heights.at(-1)).toBeLessThan(20);
    expect(Math.min(...falls)).toBeGreaterThanOrEqual(0);
    // It reaches 20 m/s, which is a third of a metre in a tick.
    expect(Math.max(...falls)).toBeLessThan(0.5);
    expect(Math.min(...falls.slice(70, 85))).toBeGreaterThan(0.05);

    viewer.isReading = true;
    relay.run(300);
    const { position, rotation } = poseOf(state, crate);
    expect(viewer.screen.poseOf(crate)).toEqual([...position, ...rotation]);
  });

  test("a teleport is not shown on the way, however far outside a row's ranges it goes", () => {
    const { relay, viewer, place, moveTo } = hosted();
    const marker = place("quiet:class/marker", [0, 0, 0]);
    relay.run(10);
    const seen = new Set();
    moveTo(marker, [-90_000, 5000, 12]);
    for (let tick = 0; tick < 30; tick++) {
      relay.run(1);
      seen.add(viewer.screen.poseOf(marker).slice(0, 3).join());
    }
    expect([...seen]).toEqual(["0,0,0", "-90000,5000,12"]);
  });

  test("parts that go their own ways, and debris, are shown where they are", () => {
    const { state, relay, viewer, place } = hosted();
    const hatch = place("quiet:class/hatch", [20, 1, 20]);
    relay.run(2);
    const lid = state.physics.exactPart(hatch, 1);
    state.physics.push(lid, [0, 0, 5 * lid.massKg]);
    state.physics.debris.scatter("quiet:class/crate", { position: [9, 2, 9], rotation: UPRIGHT });
    relay.run(240);
    const [[id, piece]] = state.physics.debris.pieces;
    expect(viewer.screen.things.get(id).classId).toBe("quiet:class/crate");
    expect(gapBetween(viewer.screen.poseOf(id), [...piece.parts[0].lanes.slice(0, 7)])).toBe(0);
    expect(gapBetween(viewer.screen.poseOf(hatch, 1), [...lid.lanes.slice(0, 7)])).toBe(0);
    expect(gapBetween(viewer.screen.poseOf(hatch, 1), viewer.screen.poseOf(hatch))).toBeGreaterThan(
      1,
    );
  });

  test("a guest's own pose carries its riders, and gives way to the server's without a jump", () => {
    const { world, relay, viewer, place } = hosted({}, errands);
    const cart = place("yard:class/cart", [0, 0.25, 8]);
    relay.run(60);
    playing(world).seat(0, cart);
    relay.run(60);
    const { mirror, screen } = viewer;
    const [x] = viewer.self.position;
    const poses = new Map([[cart, [{ position: [2, 0.25, 8], rotation: UPRIGHT }]]]);
    const { frame, self } = mirror.take({ poses, shows: () => false });
    expect([screen.apply(frame).poseOf(cart)[0], self.position[0] - x]).toEqual([
      2,
      expect.closeTo(2, 2),
    ]);
    relay.run(1);
    expect(screen.poseOf(cart)[0]).toBeGreaterThan(1.5);
    relay.run(45);
    expect(screen.poseOf(cart)[0]).toBe(poseOf(world.state, cart).position[0]);
  });
});

describe("diffs", () => {
  test("a near component arrives whole and then by its changes, and a far one not at all", () => {
    const { world, state, relay, viewer, place } = hosted();
    const tally = state.vocabulary.components.named("quiet:tally");
    const [near, far] = [5, 200].map((x) => place("quiet:class/crate", [x, 0.5, 5]));
    world.editor.set(near, "quiet:tally", { note: "é and so" });
    relay.run(200);
    const recordOf = (entity) => viewer.mirror.componentsOf(entity).get(tally.handle);
    expect([recordOf(near), recordOf(far)]).toEqual([
      state.entities.record(near, tally),
      undefined,
    ]);

    const idle = relay.rateOver(60, 0);
    world.editor.set(near, "quiet:tally", { count: -7 });
    // The item's id, two bytes of mask and the one lane.
    expect(relay.rateOver(60, 0) - idle).toBeLessThanOrEqual(5);
    expect(recordOf(near)).toEqual(state.entities.record(near, tally));

    state.entities.attach(tally, [WORLD_ENTITY], state.core);
    state.entities.destroy([near]);
    relay.run(12);
    expect([recordOf(near), recordOf(WORLD_ENTITY)]).toEqual([undefined, tally.defaults]);
  });

  test("a tile is sent when the player is near, and then only the cells that change", () => {
    const { world, state, relay, viewer } = hosted();
    for (const xM of [1, 5000]) world.editor.setField("wet", 0.5, { xM, zM: 1 });
    world.editor.setField("rain", 12.5);
    relay.run(130);
    expect([...viewer.screen.tiles.keys()]).toEqual(["wet 0 0"]);
    expect(viewer.screen.frame.fields.backgrounds.rain).toBe(12.5);

    const idle = relay.rateOver(60, 0);
    world.editor.setField("wet", 0.7, { xM: 3, zM: 1 });
    // The item's id, five bytes of mask and the one cell.
    expect(relay.rateOver(60, 0) - idle).toBeLessThanOrEqual(9);
    const grid = state.grids.find(({ type }) => type.name === "wet");
    const { cells } = viewer.mirror.fields.get(grid.type.handle).tiles.get(tileKey(0, 0));
    expect(gapBetween(cells, grid.tileAt(0, 0).cells)).toBeLessThan(0.0005);

    grid.removeTile(0, 0);
    Object.assign(state.players.inSlot(0), { position: [2000, 0, 0] });
    relay.run(30);
    expect([...viewer.screen.tiles.keys()]).toEqual([]);
    world.editor.setField("wet", 0.5, { xM: 2000, zM: 1 });
    relay.run(30);
    expect([...viewer.screen.tiles.keys()]).toEqual(["wet 62 0"]);
  });

  test("what was out of range is sent once the player comes near", () => {
    const { state, relay, viewer, show } = hosted();
    const marker = { kind: "marker", position: [1000, 0, 0], colour: WHITE, radiusM: 2 };
    show("quiet", { held: [marker] });
    relay.run(60);
    expect(viewer.screen.frame.held).toEqual([]);
    Object.assign(state.players.inSlot(0), { position: [990, 0, 0] });
    relay.run(40);
    expect(viewer.screen.frame.held).toEqual([marker]);
  });
});

describe("presentation", () => {
  test("every kind of effect and widget arrives as it was shown", () => {
    const { state, relay, viewer, place, show } = hosted();
    const entity = place("quiet:class/crate", [2, 0.5, 2]);
    // The wire takes any document for any effect: it is the mod's call that is checked.
    const [hum, dust] = ["quiet:sound/hum", "quiet:particle/dust"];
    const [position, direction, colour] = [
      [1, 2, 3],
      [0.6, 0, 0.8],
      [0.1, 0.5, 1],
    ];
    const light = { kind: "light", position, colour, intensity: 40, rangeM: 9 };
    const held = [
      light,
      { ...light, cone: { direction, angleDeg: 50 } },
      { kind: "stream", id: dust, position, direction, strength: 0.4, radiusM: 2 },
      { kind: "line", from: position, to: [900, 5, 6], colour, widthM: 0.02 },
      { kind: "marker", position, colour, radiusM: 3 },
      { kind: "beacon", player: 0, position, colour, radiusM: 3 },
      { kind: "loop", id: hum, entity, gain: 1, pitch: 1.3 },
      { kind: "part-pose", entity, part: "é", pose: { position, rotation: [0, 0.6, 0, 0.8] } },
      { kind: "paint", entity, colour },
      { kind: "paint", entity, livery: dust },
      { kind: "glow", entity, name: "head", strength: 0.25 },
      { kind: "dent", entity, point: position, push: [0.1, -0.2, 0], radiusM: 1 },
    ];
    const widgets = [
      { kind: "text", text: "<b>é🐦" },
      { kind: "table", rows: [["a", ""], ["b"]] },
      { kind: "scoreboard", headings: ["Who"], rows: [{ cells: ["Al"], colour, player: 9 }] },
      { kind: "bar", label: "Fuel", fraction: 0.3 },
      { kind: "dial", figure: "30", label: "mph", fraction: 0.5 },
      { kind: "task", text: "Go", state: "optional" },
      { kind: "button", label: "Stop", id: "stop" },
      { kind: "banner", title: "Won", detail: "£5", tone: "good" },
      { kind: "timer", seconds: 9.5, isUrgent: true },
      { kind: "sign", position, title: "Café", detail: "" },
      { kind: "waypoint", position, label: "There" },
    ];
    const oneShots = [
      { kind: "sound", id: hum, position, gain: 0.5, pitch: 2 },
      { kind: "particles", id: dust, position, direction },
      { kind: "decal", id: dust, position, normal: direction },
      { kind: "speech", id: hum, entity, position, radiusM: 15 },
    ];
    relay.run(60);
    viewer.screen.oneShots.length = 0;
    show("quiet", { held, widgets: widgets.map((widget) => ({ player: 0, widget })) });
    for (const oneShot of oneShots) state.stage.play(oneShot);
    state.stage.play({ ...oneShots[0], position: [3000, 0, 0] });
    relay.run(14);
    const { frame } = viewer.screen;
    expect(gapBetween(frame.held, held)).toBeLessThan(0.002);
    expect(frame.panels.find(({ mod }) => mod === "quiet").widgets).toEqual(widgets);
    expect(gapBetween(viewer.screen.oneShots, oneShots)).toBeLessThan(0.002);

    show("quiet", {});
    relay.run(14);
    expect(viewer.screen.frame.held).toEqual([]);
    expect(viewer.screen.frame.panels).toEqual([]);
  });

  test("a player's widgets, beacons and components are in nobody else's packets", () => {
    const { world, state, relay, viewer, show } = hosted();
    const other = relay.join(1, [1, 0, 1]);
    relay.run(4);
    const player = state.players.inSlot(1).entity;
    state.entities.attach(state.vocabulary.components.named("quiet:tally"), [player], state.core);
    world.editor.set(player, "quiet:tally", { count: 1 });
    show("quiet", {
      held: [{ kind: "beacon", player, position: [0, 0, 0], colour: WHITE, radiusM: 1 }],
      widgets: [{ player, widget: { kind: "text", text: "the code is 4471" } }],
    });
    relay.run(20);
    const secretsOf = ({ packets, screen, mirror }) => [
      Buffer.concat(packets).includes("4471"),
      screen.frame.held.length,
      mirror.componentsOf(player).size > 0,
    ];
    expect([secretsOf(viewer), secretsOf(other)]).toEqual([
      [false, 0, false],
      [true, 1, true],
    ]);
  });

  test("a mod that floods everything crowds out neither bodies nor another mod", () => {
    let rows = 0;
    const { world, state, relay, viewer, place, moveTo, show } = hosted({ onRow: () => rows++ });
    const movers = Array.from({ length: 16 }, (_, index) =>
      place("quiet:class/marker", [index, 1, 0]),
    );
    const loads = Array.from({ length: 60 }, () => place("noisy:class/beacon", [0, 0, 1]));
    const sound = "quiet:sound/hum";
    const flood = () => {
      const { tick } = world;
      const position = [tick % 7, 1, tick % 5];
      const row = { cells: Array(8).fill(String(tick).repeat(20)), player: 0 };
      const board = { kind: "scoreboard", headings: [], rows: Array(72).fill(row) };
      show("noisy", {
        held: Array(512).fill({ kind: "marker", position, colour: WHITE, radiusM: 1 }),
        widgets: [{ player: 0, widget: board }],
      });
      for (let count = 0; count < 16; count++) {
        state.stage.play(
          { kind: "sound", id: sound, position, gain: 1, pitch: 1 },
          state.mods.named("noisy"),
        );
      }
      if (tick % 6 === 0) {
        for (const load of loads)
          world.editor.set(load, "noisy:load", { values: Array(64).fill(tick / 7) });
      }
      for (const [index, mover] of movers.entries()) moveTo(mover, [index, 1, tick / 20]);
      show("quiet", {
        held: [{ kind: "marker", position: [tick / 16, 0, 0], colour: WHITE, radiusM: 1 }],
        widgets: [{ player: 0, widget: { kind: "text", text: String(tick) } }],
      });
    };
    relay.run(90, flood);
    rows = 0;
    const rate = relay.rateOver(120, 0, flood);
    // A large entry is paid for over many packets and then sent in one.
    expect(rate).toBeLessThan(30_000);
    expect(rows / movers.length / 2).toBeGreaterThan(29);
    const { held, panels } = viewer.screen.frame;
    expect(held.some(({ position }) => position[0] > (world.tick - 6) / 16)).toBe(true);
    const [{ text }] = panels.find(({ mod }) => mod === "quiet").widgets;
    expect(world.tick - Number(text)).toBeLessThan(12);
    expect(relay.replicator.statusOf(0).resyncs).toBe(0);
  });
});

test("a guest follows its player into an instance and back, and nobody else does", () => {
  const { world, state, relay, viewer } = hosted({}, errands);
  const other = relay.join(1, [2, 0, 0]);
  relay.run(10);
  const shown = ({ screen: { things, frame } }) => [
    [...things.values()].filter(({ classId }) => classId === "yard:class/cart").length,
    frame.panels[0].widgets[0].text,
    frame.players.map(({ slot }) => slot),
  ];
  const player = state.players.inSlot(0).entity;
  world.queueInput({ kind: "press-button", player, mod: "runner", id: "heist" });
  relay.run(16);
  expect([viewer, other].map(shown)).toEqual([
    [3, "Inside", [0]],
    [2, "Outside, paid 0", [1]],
  ]);
  const entity = playing(world).entity("safe", world.realmOf(0));
  world.queueInput({
    kind: "fire-input",
    entity,
    input: "Add",
    value: 4,
    instance: world.instanceOf(0),
  });
  relay.run(30);
  expect([viewer, other].map(shown)).toEqual(Array(2).fill([2, "Outside, paid 100", [0, 1]]));
  expect(relay.replicator.statusOf(0).resyncs).toBe(0);
});

test("whatever comes, goes and changes, and whenever a guest stalls, its copy ends up the same", () => {
  const act = fc.tuple(
    fc.constantFrom("tile", "tag", "thing", "move", "stall"),
    fc.nat(2),
    fc.nat(99),
  );
  const { world, state, relay, viewer, status, place, moveTo } = hosted();
  const tally = state.vocabulary.components.named("quiet:tally");
  const grid = state.grids.find(({ type }) => type.name === "wet");
  const posts = [0, 1, 2].map((x) => place("quiet:class/marker", [x, 0, 0]));
  const extras = [];
  const acts = {
    tile: (x, value) =>
      grid.tileAt(x, 0) ? grid.removeTile(x, 0) : grid.edit(x, 0, state.core).fill(value / 128),
    tag(index, count) {
      if (state.entities.has(posts[index], tally))
        return state.entities.detach(tally, [posts[index]]);
      state.entities.attach(tally, [posts[index]], state.core);
      world.editor.set(posts[index], "quiet:tally", { count });
    },
    thing: (index, x) =>
      index === 0
        ? state.entities.destroy(extras.splice(0, 1))
        : extras.push(place("quiet:class/marker", [x, 0, 9])),
    move: (index, x) => moveTo(posts[index], [x / 32, 0, index]),
    stall: (index) => Object.assign(viewer, { isBlocked: index > 0 }),
  };
  const holds = (script) => {
    for (const [name, index, value] of script) {
      acts[name](index, value);
      relay.run(6);
    }
    viewer.isBlocked = false;
    relay.run(60);
    for (const entity of [...posts, ...extras]) {
      expect(viewer.screen.poseOf(entity).slice(0, 3)).toEqual(poseOf(state, entity).position);
      const record = viewer.mirror.componentsOf(entity).get(tally.handle);
      expect(record).toEqual(state.entities.record(entity, tally));
    }
    const markers = [...viewer.screen.things.values()].filter(({ classId }) =>
      classId.endsWith("marker"),
    );
    expect(markers).toHaveLength(posts.length + extras.length);
    const tiles = grid.sortedTiles().map(({ x, cells }) => [`wet ${x} 0`, cells]);
    expect(viewer.screen.tiles).toEqual(new Map(tiles));
    expect(status().resyncs).toBe(0);
  };
  fc.assert(fc.property(fc.array(act, { minLength: 24, maxLength: 24 }), holds), {
    seed: 1,
    numRuns: 6,
    endOnFailure: true,
  });
});

describe("acknowledgements", () => {
  test.each([
    ["is lost", (inFlight) => inFlight.pop()],
    ["is cut short", (inFlight) => inFlight.push(inFlight.pop().subarray(0, -3))],
    [
      "has a wrong bit that only the hash shows",
      ([packet]) => packet.set([packet.at(-20) ^ 1], packet.length - 20),
    ],
  ])("when a packet %s, the guest is sent everything afresh", (_, spoil) => {
    const { relay, viewer, status, place, moveTo } = hosted();
    const marker = place("quiet:class/marker", [0, 0, 0]);
    relay.run(120);
    moveTo(marker, [3, 3, 3]);
    relay.run(2);
    viewer.isReading = false;
    relay.run(2);
    spoil(viewer.inFlight);
    viewer.isReading = true;
    relay.run(30);
    expect(status().resyncs).toBe(1);
    expect(viewer.screen.poseOf(marker)).toEqual([3, 3, 3, ...UPRIGHT]);
    relay.run(150);
    expect(status().resyncs).toBe(1);
  });

  test("a guest who asks for a resync in every tick waits twice as long for each", () => {
    const { relay, status } = hosted();
    relay.run(400, () => {
      relay.replicator.hear(0, { kind: "resync" });
      relay.replicator.hear(0, { kind: "ack", sequence: 0xffff_ffff, hash: 0 });
    });
    // At once, and after 120 and 240 ticks more.
    expect(status().resyncs).toBe(3);
  });

  test("a guest who stops reading is sent two seconds' worth, and then catches up in one packet", () => {
    const { world, relay, viewer, status, place, moveTo } = hosted();
    const marker = place("quiet:class/marker", [0, 0, 0]);
    viewer.isReading = false;
    relay.run(400, () => moveTo(marker, [world.tick / 16, 0, 0]));
    expect(viewer.inFlight.length).toBeLessThanOrEqual(60);
    expect(status().silentTicks).toBeGreaterThanOrEqual(398);
    viewer.isReading = true;
    relay.run(4);
    expect(viewer.mirror.things.get(marker).rows[0].position).toEqual([410 / 16, 0, 0]);
    expect(status()).toMatchObject({
      resyncs: 0,
      silentTicks: expect.toSatisfy((ticks) => ticks < 6),
    });
  });
});

test("replicating changes nothing in the world", () => {
  const [bare, watched] = [0, 1].map(() => World.start(errands, { clock: false }));
  const relay = new Relay(watched);
  relay.join(0, [0, 0, 0]);
  bare.queueInput({ kind: "join", slot: 0, name: "Guest 0", at: { position: [0, 0, 0] } });
  for (const world of [bare, watched]) playing(world).walk(1);
  relay.run(60);
  playing(bare).step(60);
  expect(watched.hash()).toBe(bare.hash());
});

test("no damage to a packet makes a mirror throw, or give the page a number that is not finite", () => {
  const { relay, viewer, show, place } = hosted();
  const entity = place("quiet:class/crate", [2, 2, 2]);
  show("quiet", {
    held: [{ kind: "part-pose", entity, part: "a", pose: { position: WHITE, rotation: UPRIGHT } }],
    widgets: [{ player: 0, widget: { kind: "bar", label: "a", fraction: 1 } }],
  });
  const packets = relay.watch(0).packets;
  relay.run(6);
  expect(viewer.packets.length).toBeGreaterThan(0);
  const edit = fc.tuple(fc.nat(packets.length - 1), fc.nat(), fc.nat(255));
  const holds = (edits) => {
    const damaged = packets.map((packet) => packet.slice());
    for (const [index, at, byte] of edits) damaged[index][at % damaged[index].length] = byte;
    const mirror = new Mirror(plain.catalogue.ids);
    for (const packet of damaged) mirror.receive(packet);
    for (let step = 0; step < 8; step++) mirror.step();
    JSON.stringify([mirror.take(), mirror.self], (_, value) => {
      if (typeof value === "number" && !Number.isFinite(value)) throw new Error("Not finite");
      return value;
    });
  };
  fc.assert(fc.property(fc.array(edit, { minLength: 1, maxLength: 4 }), holds), {
    seed: 1,
    numRuns: 150,
  });
});
