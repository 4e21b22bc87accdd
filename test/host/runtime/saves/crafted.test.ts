// Saves whose checksums are right, but which no world ever wrote.
import { expect, test } from "vitest";
import { openSave } from "../../../../host/runtime/saves/open-save.ts";
import { saveWorld } from "../../../../host/runtime/saves/save-world.ts";
import { decodeData, encodeData } from "../../../../host/runtime/stored/section-data.ts";
import { InputError } from "../../../../kernel/formats/diagnostic.ts";
import { WORLD_RADIUS_M } from "../../../../kernel/formats/space.ts";
import {
  busyHarbour,
  CRITIC,
  MY_CRATE,
  personal,
  reopen,
  SHOP,
  stepped,
} from "../../../fixtures/saved-harbour.ts";
import { watModSet } from "../../../fixtures/wat-world.ts";
import { Dice } from "../../../fuzz/dice.ts";
import { mutateData } from "../../../fuzz/mutate/data.ts";

const modSet = watModSet({ shop: { ...SHOP, limits: { memMB: 1 } }, critic: CRITIC });
const harbour = busyHarbour(modSet).world;
const SAVED = saveWorld(harbour);
const ALL_DORMANT = saveWorld(reopen(harbour, watModSet({})).world);
const MUTATIONS = 60;

function edited(edits: Record<string, (value) => unknown>, from = SAVED) {
  const sections = new Map(from);
  for (const [section, edit] of Object.entries(edits)) {
    if (section === "exact/rapier") {
      sections.set(section, edit(from.get(section)));
      continue;
    }
    const value = from.has(section) ? decodeData(from.get(section), { file: "", section }) : [];
    edit(value);
    sections.set(section, encodeData(value));
  }
  return sections;
}

const tableOf = ({ assemblies }) => assemblies.numbers;

const open = (sections, isPortable = false) =>
  openSave(modSet, sections, { clock: false, file: "odd.save", isPortable });

test.each([
  [
    "bodies",
    (rows) => rows[1].parts[0].lanes.fill(Number.NaN),
    "/bodies/1/parts/0/lanes must be a pose inside",
  ],
  ["players", (rows) => rows.push(rows[0]), "/players/1 must be a player with a slot"],
  [
    "players",
    (rows) => Object.assign(rows[0], { wings: 2 }),
    "/players/0/wings is not known to this version",
  ],
  ["entities", (rows) => rows.push(rows[0]), "each given once"],
  [
    "components",
    (rows) => Object.assign(rows[0].fields[0], { bytes: new Uint8Array(1) }),
    "/components/0 must be",
  ],
  ["changes", (rows) => Object.assign(rows[0].entry, { at: 7 }), "/changes/0/entry/at is wrong"],
  [
    "instances",
    (rows) => Object.assign(rows[0], { scope: "critic overlay" }),
    "one of its owner's scopes",
  ],
  [
    "instances",
    (rows) => rows.pop(),
    "/instances must be a list with a row for each placed entity",
  ],
  ["world", (world) => Object.assign(world, { tick: -1 }), "/world/tick must be a whole number"],
  [
    "weather-balloons",
    (rows) => rows.push(1),
    'holds "weather-balloons", which this version of Modyard does not know',
  ],
])("a fault in %s is refused, and the message gives its path", (section, edit, message) => {
  expect(() => open(edited({ [section]: edit }))).toThrow(message);
});

test.each([
  [
    "exact/memory/shop",
    (saved) => Object.assign(saved.instance, { memory: new Uint8Array(2 << 20) }),
    "fits its mod's code and limit",
  ],
  ["exact/rapier", (bytes) => bytes.slice(0, 99), "physics engine can use"],
  ["exact/physics", ([saved]) => tableOf(saved)[0]--, "holds the world's bodies, and no others"],
  ["exact/physics", ([saved]) => tableOf(saved).fill(Infinity), "as long as its lists"],
  ["exact/physics", ([saved]) => tableOf(saved).fill(9, 2, 3), "assemblies/0/fields/presence"],
  ["world", (world) => Object.assign(world, { nextEntity: 4e9 }), "newest entities"],
])("if %s spoils the exact part, the portable part opens", (section, edit, message) => {
  const { world, report } = open(edited({ [section]: edit }));
  expect(report).toMatchObject({
    isExact: false,
    differences: [{ text: expect.stringContaining(message) }],
  });
  expect(stepped(world, 2).entityCount).toBe(harbour.entityCount);
  expect(world.mods().find(({ id }) => id === "shop").memoryBytes).toBe(65_536);
});

test("if a weld is moved to another body than its joint's, the portable part opens", () => {
  const { world } = busyHarbour(modSet);
  world.queueInput(
    personal({ op: "weld", iid: "core:overlay/mine#tie", a: MY_CRATE, b: "@world" }),
  );
  const moveWeld = (rows) => Object.assign(rows.at(-1).entry, { a: "shop:overlay/main#crate" });
  const sections = saveWorld(stepped(world, 1));
  expect(open(sections).report.isExact).toBe(true);
  expect(open(edited({ changes: moveWeld }, sections)).report.differences).toMatchObject([
    { text: expect.stringContaining("holds the world's bodies") },
  ]);
});

test("a world whose ticks have passed 32 bits can still be saved and opened", () => {
  const { world } = open(
    edited({ world: (header) => Object.assign(header, { tick: 2 ** 32 - 1 }) }),
  );
  const later = reopen(stepped(world, 2), modSet);
  expect([later.report.isExact, later.world.tick]).toEqual([true, 2 ** 32 + 1]);
});

test("an input from the host can be saved while it waits, whatever value it came with", () => {
  const { world, entity } = busyHarbour(modSet);
  world.editor.fire(entity("crate"), "Kill", [Number.NaN, 2, 3, 4]);
  expect(reopen(world, modSet).world.hash()).toBe(world.hash());
});

test("a player who walks off the edge of the world can be saved exactly at every tick", () => {
  const { world } = open(SAVED);
  world.queueInput({
    kind: "join",
    slot: 1,
    name: "Bo",
    at: { position: [-WORLD_RADIUS_M, 0, 0] },
  });
  world.queueInput({ kind: "controls", slot: 1, move: [-1, 0], yawRad: 0, pitchRad: 0 });
  for (let tick = 0; tick < 4; tick++) expect(reopen(stepped(world, 1), modSet).said).toEqual([]);
});

test("no ceiling is passed, and no value is outside its bounds", () => {
  const many = (count: number, first = 100) =>
    Uint32Array.from({ length: count }, (_, n) => first + n);
  const { world } = open(
    edited({
      world: (header) => Object.assign(header, { nextEntity: 30_000 }),
      mods: (rows) => rows.map((row) => Object.assign(row, { spawnCredit: 1e9 })),
      entities: (rows) => {
        rows.push({ owner: "critic", class: "critic:class/stool", ids: many(300) });
        const instanceIds = [...many(17_000)].map(String);
        rows.push({
          owner: "shop",
          class: "critic:class/stool",
          ids: many(17_000, 1000),
          instanceIds,
        });
      },
      components: (rows) => {
        rows.push({
          component: "critic:review",
          addedBy: "critic",
          ids: many(17_000, 1000),
          fields: [],
        });
        const { fields } = rows.find(({ component }) => component === "transform");
        fields[0].bytes.fill(0xff);
      },
      storage: (rows) => rows[0].entries.push(["big", new Uint8Array(2 << 20)]),
      deliveries: (rows) => rows.push(...Array(17_000).fill(rows[0])),
      fields: ([{ tiles }]) => {
        const cells = new Float32Array(256).fill(1e9);
        for (let x = 10; x < 4200; x++) tiles.push({ x, z: 9, payer: "critic", cells });
      },
    }),
    true,
  );
  const { mods, switchboard, grids, players } = world.state;
  const critic = mods.named("critic");
  expect(critic).toMatchObject({
    liveSpawns: 256,
    attachments: 16_384,
    fieldTiles: 4096,
    spawnCredit: 4096,
  });
  expect(critic.storage.get("big")).toBeUndefined();
  expect(switchboard.queueOf(mods.named("shop")).size).toBe(64 * 256);
  expect(grids.find(({ type }) => type.name === "shop:smell").tileAt(10, 9).cells[0]).toBe(9);
  const positions = world.editor
    .entitiesWith("transform")
    .slice(0, 20)
    .flatMap((id) => world.editor.get(id, "transform").position);
  expect([...positions, ...players.all[0].position].every(Number.isFinite)).toBe(true);
});

test("any one change gives a clear error, or a world that runs and can be saved and opened again", () => {
  const outcomes = { refused: 0, exact: 0, portable: 0 };
  for (let seed = 0; seed < MUTATIONS; seed++) {
    const dice = new Dice(`crafted ${seed}`);
    const from = seed % 8 === 0 ? ALL_DORMANT : SAVED;
    const names =
      from === SAVED ? [...from.keys()].filter((name) => name !== "exact/rapier") : ["dormant"];
    const section = dice.pick(names);
    const sections = edited({ [section]: (value) => mutateData(value, dice) }, from);
    let opened: ReturnType<typeof open> | undefined;
    try {
      opened = open(sections, seed % 3 === 0 && !section.startsWith("exact/"));
      const { world, report } = opened;
      stepped(world, 8).hash();
      outcomes[report.isExact ? "exact" : "portable"]++;
      reopen(world, modSet, { isPortable: true }).world.state.physics.release();
      world.state.physics.release();
    } catch (error) {
      if (error instanceof InputError && !opened) outcomes.refused++;
      else expect.soft(error.stack, `seed ${seed}, in ${section}`).toBeUndefined();
    }
  }
  for (const count of Object.values(outcomes)) expect(count).toBeGreaterThan(MUTATIONS / 20);
});
