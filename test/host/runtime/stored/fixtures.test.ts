// Files of format 1, which every later version must open. Never write them again: when a format
// changes, add new ones beside them. Nothing here depends on a hash, on `core` or on the engine's id.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { installedBundle } from "../../../../host/disk/installed-bundle.ts";
import { zipFiles } from "../../../../host/packages/zip/read-zip.ts";
import { Recording } from "../../../../host/runtime/recording/recording.ts";
import { openSave } from "../../../../host/runtime/saves/open-save.ts";
import { readSave } from "../../../../host/runtime/saves/read-save.ts";
import { unpackSave } from "../../../../host/runtime/saves/save-file.ts";
import { World } from "../../../../host/runtime/world.ts";
import { loadWorld } from "../../../fixtures/load-world.ts";
import { stepped, storedNumber } from "../../../fixtures/saved-harbour.ts";

const fixture = (name: string) =>
  readFileSync(new URL(`../../../fixtures/stored/${name}`, import.meta.url));

function modSetOf(...ids: string[]) {
  const world = {
    format: 1,
    kind: "world",
    base: "core:world/flat",
    mods: ids,
    components: { rules: { preset: "rules12" } },
  };
  const mods = ids.map((id) => zipFiles(id, fixture(`${id}-1.zip`)));
  return loadWorld({ world, mods, bundle: installedBundle() }).modSet;
}

const open = (...ids: string[]) =>
  openSave(modSetOf(...ids), unpackSave(fixture("harbour-1.mysave"), "harbour"), { clock: false });

test("a packed mod of format 1 verifies and runs", () => {
  const world = stepped(World.start(modSetOf("shop"), { clock: false }), 10);
  // It adds up 1, 2, 3... in a page that it has from its third tick.
  expect(storedNumber(world, "shop", "sum")).toBe(55 - 3);
  expect(world.mods().at(-1)).toMatchObject({ status: "running", faults: [] });
});

test("a save of format 1 opens whole, and its dormant data wakes", () => {
  expect(open("shop").report.dormant.map(({ mod }) => mod)).toContain("critic");
  const { world, report } = open("shop", "critic");
  const { editor, state } = world;
  const placed = (slug: string) => state.instances.withId(`shop:overlay/main#${slug}`);
  expect(report.dormant.filter(({ mod }) => mod !== "core")).toEqual([]);
  expect([world.tick, state.seed, world.entityCount]).toEqual([40, "harbour", 9]);
  expect(editor.get(placed("crate").entity, "shop:stock")).toEqual({
    count: 2,
    label: "cod",
    grade: "fine",
  });
  expect(editor.get(placed("crate").entity, "critic:review")).toEqual({ stars: 4 });
  expect(editor.get(1, "shop:till")).toEqual({ takings: 120 });
  expect(storedNumber(world, "shop", "sum")).toBe((40 * 41) / 2 - 3);
  expect(state.gridOf(state.vocabulary.fields.named("shop:smell")).tileCount).toBe(2);
  expect(placed("tally").wires).toMatchObject([{ output: "OnHitMax", added: true }]);
  expect(state.players.all).toMatchObject([{ name: "Ada", move: [0, 1] }]);
  expect(state.physics.part(placed("chest").entity, 1)).toMatchObject({
    isLoose: true,
    healthJ: 0,
  });
  expect(state.damageRows.all).toMatchObject([{ key: "shop:overlay/main#chest", tick: 10 }]);
  const mine = state.instances.withId("core:overlay/mine#crate").entity;
  expect(editor.get(mine, "dynamics").velocity[1]).toBeCloseTo((-9.81 * 40) / 60, 1);

  // Two delayed inputs were on their way, and the sign hangs by its weld.
  stepped(world, 21);
  expect(placed("tally").logic.value).toBe(2);
  expect(editor.get(placed("sign").entity, "transform").position[1]).toBeCloseTo(2, 1);
  expect(world.entityCount).toBe(9);
});

test("a recording of format 1 can be read in every kind of input and of state that it had", () => {
  const recording = new Recording(fixture("fair-1.myrec"), "fair");
  const indices = [...recording.keyframes.keys()];
  const inputs = indices.flatMap((index) => recording.streamsTo(index).inputs);
  const saves = indices.map((index) => readSave(recording.keyframeAt(index), "fair"));
  const pieces = saves.flatMap(({ portable }) =>
    Object.keys(portable).filter((piece) => portable[piece].length > 0),
  );
  expect(new Set(inputs.map(([, { kind }]) => kind)).size).toBe(26);
  expect(new Set(pieces).size).toBe(21);

  const { world, report } = openSave(modSetOf("shop"), recording.keyframeAt(0), { clock: false });
  expect(report.dormant.map(({ mod }) => mod)).toContain("fair");
  // The one who was in a private instance comes home, since its mission has gone.
  expect(stepped(world, 2).state.players.all).toHaveLength(5);
});
