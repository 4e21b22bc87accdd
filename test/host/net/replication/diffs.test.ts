import fc from "fast-check";
import { expect, test } from "vitest";
import { WORLD_ENTITY } from "../../../../kernel/entities/entity-store.ts";
import { tileKey } from "../../../../kernel/fields/field-grid.ts";
import { poseOf } from "../../../../kernel/space/entity-pose.ts";
import { gapBetween } from "./relay.ts";
import { hosted, WHITE } from "./small-world.ts";

test("a near component arrives whole and then by its changes, and a far one not at all", () => {
  const { world, state, relay, viewer, place } = hosted();
  const tally = state.vocabulary.components.named("quiet:tally");
  const [near, far] = [5, 200].map((x) => place("quiet:class/crate", [x, 0.5, 5]));
  world.editor.set(near, "quiet:tally", { note: "é and so" });
  relay.run(200);
  const recordOf = (entity) => viewer.mirror.componentsOf(entity).get(tally.handle);
  expect([recordOf(near), recordOf(far)]).toEqual([state.entities.record(near, tally), undefined]);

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
