import { describe, expect, test } from "vitest";
import { readSave } from "../../../../host/runtime/saves/read-save.ts";
import { saveWorld } from "../../../../host/runtime/saves/save-world.ts";
import type { World } from "../../../../host/runtime/world.ts";
import { CUBE } from "../../../fixtures/client-library.ts";
import {
  busyHarbour,
  CRITIC,
  MY_CRATE,
  onStarted,
  reopen,
  SHOP,
  spawn,
  stepped,
  store,
  storedNumber,
} from "../../../fixtures/saved-harbour.ts";
import { startWorld, watModSet } from "../../../fixtures/wat-world.ts";
import { iid, overlayMod, place, wire } from "../../../fixtures/wired-world.ts";

const BOTH = watModSet({ shop: SHOP, critic: CRITIC });
const SHOP_ALONE = watModSet({ shop: SHOP });
const NEITHER = watModSet({});
const harbour = busyHarbour(BOTH);
const CRATE = harbour.entity("crate");

const rowsOf = (world: World) => readSave(saveWorld(world), "test").portable;
const placed = (world: World, slug: string, mod = "aa") =>
  world.state.instances.withId(iid(slug, mod));
const shopWith = (changes: object) => watModSet({ shop: { ...SHOP, ...changes }, critic: CRITIC });

describe("a missing mod", () => {
  test("leaves the world, and the report says what is kept for it", () => {
    const { world, report, said } = reopen(harbour.world, SHOP_ALONE);
    expect(said).toEqual(["critic: Version 1.0.0 is missing."]);
    expect(report.isExact).toBe(false);
    expect(report.dormant).toEqual([
      {
        mod: "critic",
        isMissing: true,
        text: "1 stored value, 1 entity, 2 components, 1 field tile",
      },
    ]);
    expect(world.entityCount).toBe(harbour.world.entityCount - 1);
    expect(world.editor.get(CRATE, "shop:stock")).toEqual({
      count: 2,
      label: "cod",
      grade: "fine",
    });
  });

  test("gets all its data back, after any number of saves without it", () => {
    let { world } = reopen(harbour.world, SHOP_ALONE);
    for (const modSet of [NEITHER, NEITHER, SHOP_ALONE, NEITHER])
      ({ world } = reopen(world, modSet));
    expect(world.entityCount).toBe(1);
    const back = reopen(world, BOTH);
    expect(back.report.dormant).toEqual([]);
    expect(back.said).toEqual([
      "shop: It is back, with its dormant data.",
      "critic: It is back, with its dormant data.",
    ]);
    const before = rowsOf(harbour.world);
    const filled = Object.keys(before).filter((name) => before[name].length > 0);
    expect(Object.keys(before).filter((name) => !filled.includes(name))).toEqual([
      "builders",
      "game",
      "undone",
      "canon",
      "trips",
      "broken-welds",
      "breaks",
      "sessions",
    ]);
    expect(rowsOf(back.world)).toEqual(before);
  });

  test("finds its waits as it left them, however long it was away, and gets no second Started", () => {
    const away = stepped(reopen(harbour.world, NEITHER).world, 100);
    const { world } = reopen(away, BOTH);
    const tally = () => placed(world, "tally", "shop").logic.value;
    // The timer rang at ticks 15 and 30, and its wire waits 30 more. It was saved at 40.
    stepped(world, 5);
    expect(tally()).toBe(0);
    stepped(world, 1);
    expect(tally()).toBe(1);
    stepped(world, 30);
    expect(tally()).toBe(3);
    expect(world.entityCount).toBe(harbour.world.entityCount);
    expect(world.editor.get(CRATE, "critic:review")).toEqual({ stars: 4 });
  });

  test("finds its bodies moving, its welds holding and what was broken still broken", () => {
    const { world } = reopen(reopen(harbour.world, NEITHER).world, BOTH);
    const mine = world.state.instances.withId(MY_CRATE).entity;
    stepped(world, 6);
    expect(world.editor.get(mine, "dynamics").velocity[1]).toBeCloseTo((-9.81 * 46) / 60, 1);
    expect(world.editor.get(harbour.entity("sign"), "transform").position[1]).toBeCloseTo(2, 2);
    const lid = world.state.physics.part(harbour.entity("chest"), 1);
    expect(lid).toMatchObject({ isLoose: true, healthJ: 0, links: [] });
  });

  test("does not bring back a component whose carrier has gone meanwhile", () => {
    const { world } = reopen(harbour.world, SHOP_ALONE);
    world.editor.fire(CRATE, "Kill", null);
    const back = reopen(stepped(world, 1), BOTH);
    expect(back.world.editor.entitiesWith("critic:review")).toEqual([]);
    expect(placed(back.world, "crate", "shop")).toBeUndefined();
    expect(back.report.dormant).toEqual([]);
  });

  test("is purged only by name, and then returns as new", () => {
    const { world } = reopen(harbour.world, SHOP_ALONE);
    expect(() => reopen(world, SHOP_ALONE, { purge: ["critc"] })).toThrow(
      'no dormant data for "critc". It has some for critic.',
    );
    const purged = reopen(world, SHOP_ALONE, { purge: ["critic"] });
    expect(purged.report).toMatchObject({
      isExact: true,
      dormant: [],
      purged: [{ mod: "critic" }],
    });
    const back = reopen(purged.world, BOTH);
    expect(back.said).toEqual(["critic: Version 1.0.0 has been added."]);
    expect(storedNumber(back.world, "critic", "stool")).toBeUndefined();
    expect(storedNumber(stepped(back.world, 1), "critic", "stool")).toBe(
      harbour.world.state.entities.nextId,
    );
  });

  test("takes the values of the core names that it provided, which read as defaults until it returns", () => {
    const lamps = overlayMod("aa", [place("lamp", "aa:class/lamp")], {
      classes: { lamp: { components: { powered: {} } } },
    });
    const [wired, unwired] = [{ grid: { provides: ["powered", "wet"] } }, {}].map((more) =>
      watModSet({ aa: lamps, ...more }),
    );
    const { world } = startWorld(wired);
    world.editor.set(2, "powered", { on: false });
    world.editor.setField("wet", 0.5);
    const read = ({ editor, state }: World) => [
      editor.get(2, "powered").on,
      state.gridOf(state.vocabulary.fields.named("wet")).sample(0, 0),
    ];
    const without = reopen(world, unwired).world;
    expect(read(without)).toEqual([true, 0]);
    expect(read(reopen(without, wired).world)).toEqual([false, 0.5]);
  });
});

describe("a mod that is added", () => {
  const starts = (run = "") =>
    overlayMod("aa", [place("sign", "relay", { reset: { mode: "ttl", ttlS: 0.5 } })], {
      classes: { thing: {} },
      systems: { begin: onStarted(`(drop ${spawn("aa:class/thing")}) ${run}`) },
    });
  const ADDED = watModSet({ aa: starts() });
  const spawns = (world: World) => world.state.mods.named("aa").liveSpawns;

  test.each([0, 100])(
    "at tick %i gets Started once, and its placements for their full time",
    (tick) => {
      const { world } = reopen(startWorld(NEITHER).step(tick).world, ADDED);
      const again = stepped(reopen(world, ADDED, { isPortable: true }).world, 29);
      expect(spawns(again)).toBe(1);
      expect(placed(again, "sign")).toBeDefined();
      const later = stepped(reopen(again, ADDED, { isPortable: true }).world, 2);
      expect(spawns(later)).toBe(1);
      expect(placed(later, "sign")).toBeUndefined();
      expect(placed(reopen(later, ADDED, { isPortable: true }).world, "sign")).toBeUndefined();
    },
  );

  test("and is too broken to act on Started gets it again once it is mended", () => {
    const { world } = startWorld(watModSet({ aa: starts("unreachable") })).step(3);
    expect(spawns(world)).toBe(0);
    const mended = reopen(world, ADDED);
    expect(mended.said).toEqual(["aa: It has different code."]);
    expect(spawns(stepped(mended.world, 2))).toBe(1);
    expect(mended.world.mods().at(-1).faults).toEqual([]);
  });
});

describe("an updated mod", () => {
  const withStock = (fields: object, start: object = { count: 5 }) =>
    shopWith({
      components: { ...SHOP.components, stock: { fields } },
      classes: {
        ...SHOP.classes,
        crate: { ...SHOP.classes.crate, components: { "shop:stock": start } },
      },
    });

  test("has fields added, removed and retyped, and a removed one's values return with it", () => {
    const changed = withStock({
      count: { type: "float" },
      grade: { type: "enum", values: ["fine", "fair"] },
      salt: { type: "int", default: 3 },
    });
    const { world, said, report } = reopen(harbour.world, changed);
    expect(world.editor.get(CRATE, "shop:stock")).toEqual({ count: 2, grade: "fine", salt: 3 });
    expect(said).toEqual([
      "shop: It has different content.",
      "shop: shop:stock.count has changed from int to float.",
      "shop: shop:stock.grade is a different enum.",
      "shop: shop:stock.salt is new.",
      "shop: shop:stock.label has gone.",
      "shop: 3 values of shop:stock.grade no longer fit.",
    ]);
    expect(report.dormant).toMatchObject([{ mod: "shop", isMissing: false }]);
    world.editor.set(CRATE, "shop:stock", { count: 7 });
    const back = reopen(reopen(world, changed, { isPortable: true }).world, BOTH).world;
    expect(back.editor.get(CRATE, "shop:stock")).toEqual({ count: 7, label: "cod", grade: "fine" });
  });

  test("has values brought within new bounds, and untouched ones follow their class", () => {
    const bounded = withStock(
      { ...SHOP.components.stock.fields, count: { type: "int", min: 4 } },
      { count: 8 },
    );
    const { world } = reopen(harbour.world, bounded);
    const counts = ["crate", "sign"].map(
      (slug) => world.editor.get(harbour.entity(slug), "shop:stock").count,
    );
    expect(counts).toEqual([4, 8]);
  });

  test("keeps the values of a component that a class has lost, and fits bodies to new parts", () => {
    const handle = { ...CUBE, name: "handle", node: "Handle" };
    const joints = [{ type: "fixed", a: "root", b: "handle", anchor: [0, 0, 0] }];
    const crate = { extends: ["core:prop_physics"], parts: [CUBE, handle], joints };
    const { world, said } = reopen(
      harbour.world,
      shopWith({ classes: { ...SHOP.classes, crate } }),
    );
    expect(said).toContain("shop: shop:class/crate no longer carries shop:stock.");
    expect(world.editor.get(CRATE, "shop:stock")).toBeUndefined();
    const { pose, velocity } = harbour.world.state.physics.part(CRATE);
    expect(world.state.physics.part(CRATE, 1)).toMatchObject({ pose, velocity });
    expect(reopen(world, BOTH).world.editor.get(CRATE, "shop:stock").label).toBe("cod");
  });

  test("has placements added, moved, rewired and removed, and one that was destroyed stays so", () => {
    const moved = { at: { world: [7, 0, 0] } };
    const [first, second] = [
      [
        place("kept", "counter"),
        place("moved", "relay"),
        place("gone", "counter"),
        place("dead", "relay"),
      ],
      [
        place("new", "timer", { kv: { interval: 1 } }),
        place("kept", "counter", { conns: [wire("OutValue > moved.Trigger")] }),
        place("moved", "relay", moved),
        place("dead", "relay"),
      ],
    ].map((entries) => watModSet({ aa: overlayMod("aa", entries) }));
    const { world: before } = startWorld(first);
    const fire = (slug: string, input: string, value = null) =>
      before.editor.fire(placed(before, slug).entity, input, value);
    fire("kept", "AddOutput", "OnHitMax moved:Kill");
    for (const slug of ["kept", "gone"]) fire(slug, "Add", 3);
    fire("dead", "Kill");

    const { world, said } = reopen(stepped(before, 2), second);
    expect(said.slice(1)).toEqual([
      "aa: 1 placement is no longer there.",
      "aa: 1 placement is new.",
      "aa: 1 placement has other connections.",
      "aa: 1 placement has moved.",
    ]);
    expect(placed(world, "new").logic).toEqual({ enabled: true, dueTick: 62 });
    expect(placed(world, "kept")).toMatchObject({
      logic: { value: 3 },
      wires: [{ output: "OutValue" }, { output: "OnHitMax", added: true }],
    });
    expect(world.editor.get(placed(world, "moved").entity, "transform").position).toEqual([
      7, 0, 0,
    ]);
    expect([placed(world, "gone"), placed(world, "dead")]).toEqual([undefined, undefined]);
    expect(placed(reopen(world, first).world, "gone").logic.value).toBe(3);
  });

  test("with lower limits keeps to them, and what does not fit waits", () => {
    const hoard = (limits: object) =>
      watModSet({
        aa: {
          limits,
          classes: { thing: {} },
          systems: {
            begin:
              onStarted(`(repeat 5 (drop ${spawn("aa:class/thing")})) ${store("a", "(i32.const 1)")}
              (call $storage.set (text "b") (i32.const 0) (i32.const 2000))`),
          },
        },
      });
    const roomy = hoard({});
    const { world, report } = reopen(
      startWorld(roomy).step().world,
      hoard({ spawnMax: 2, storageKB: 1 }),
    );
    expect(world.entityCount).toBe(2);
    expect(report.dormant[0].text).toBe("1 stored value, 3 entities, 3 components");
    const back = reopen(world, roomy).world;
    expect([back.entityCount, back.state.mods.named("aa").storage.size]).toEqual([5, 2]);
  });
});

test("another engine drops memories and faults, and keeps all the rest", () => {
  const sections = saveWorld(harbour.world);
  expect([...sections.keys()].filter((name) => name.startsWith("exact/memory/"))).toHaveLength(2);
  const { world, report } = reopen(harbour.world, BOTH, { isPortable: true });
  expect(report.isExact).toBe(false);
  expect(rowsOf(world)).toEqual(rowsOf(harbour.world));
  // Its global and its memory start again, so its sum does.
  expect(storedNumber(stepped(world, 1), "shop", "sum")).toBe(1);
  const [player] = world.state.players.all;
  expect(player.position[2]).toBeLessThan(harbour.world.state.players.all[0].position[2]);
});

test("a later save of the same world sees what has been destroyed, and shares no bytes with an earlier one", () => {
  const { world, entity } = busyHarbour(BOTH);
  const sign = entity("sign");
  const placed = (sections) =>
    readSave(sections, "").portable.placements.find((row) => row.iid === iid("sign", "shop"))
      .entity;
  // As when they are handed to another thread.
  for (const bytes of saveWorld(world).values())
    structuredClone(bytes, { transfer: [bytes.buffer] });
  expect(placed(saveWorld(world))).toBe(sign);
  world.queueInput({ kind: "fire-input", entity: sign, input: "Kill", value: null });
  expect(placed(saveWorld(stepped(world, 3)))).toBe(0);
});
