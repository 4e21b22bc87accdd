import { expect, test } from "vitest";
import { gapBetween } from "./relay.ts";
import { hosted, WHITE } from "./small-world.ts";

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
  const { world, state, relay, viewer, place, moveTo, show } = hosted();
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
  viewer.rowCounts.clear();
  const rate = relay.rateOver(120, 0, flood);
  // A large entry is paid for over many packets and then sent in one.
  expect(rate).toBeLessThan(30_000);
  const rows = movers.reduce((sum, mover) => sum + viewer.rowCounts.get(mover), 0);
  expect(rows / movers.length / 2).toBeGreaterThan(29);
  const { held, panels } = viewer.screen.frame;
  expect(held.some(({ position }) => position[0] > (world.tick - 6) / 16)).toBe(true);
  const [{ text }] = panels.find(({ mod }) => mod === "quiet").widgets;
  expect(world.tick - Number(text)).toBeLessThan(12);
  expect(relay.replicator.statusOf(0).resyncs).toBe(0);
});
