import { afterAll, expect, test } from "vitest";
import { openFolder } from "../../../fixtures/compiled-world.ts";
import { onStarted, reopen, spawn, stepped } from "../../../fixtures/saved-harbour.ts";
import { removeSourceMods, writeSourceMod } from "../../../fixtures/source-mod.ts";
import { startWorld, watModSet } from "../../../fixtures/wat-world.ts";

afterAll(removeSourceMods);

const PURSE = { classes: { purse: { components: { "bank:money": {} } } } };

const VERSION_1 = watModSet({
  bank: {
    ...PURSE,
    components: {
      money: {
        fields: {
          pounds: { type: "float" },
          owner: { type: "enum", values: ["ada", "bob"] },
          found: { type: "vec3" },
          sealed: { type: "bool" },
        },
      },
    },
    systems: { begin: onStarted(`(drop ${spawn("bank:class/purse")})`) },
  },
});

/** Its migration faults if `isBroken` is set, once it has written everything. */
const folder = writeSourceMod("bank", {
  ...PURSE,
  manifest: { version: "2.0.0", settings: { isBroken: { type: "bool", default: false } } },
  components: { money: { fields: { pence: { type: "int" }, sealed: { type: "int" } } } },
  systems: {
    upgrade: {
      phase: "migrate",
      writes: ["bank:money"],
      queries: { Purses: { with: ["bank:money"] } },
    },
    count: {},
  },
  code: `
    import { Entity, log, migration, storage } from "modyard/sdk";
    import { Purses, Settings } from "./generated";

    export function upgrade(purses: Purses): void {
      const before = ["1.0.0", "1.0.1", "0.10.0", "2"].map<bool>((one) => migration.isFromBefore(one));
      log(migration.fromVersion() + " " + before.join());
      while (purses.next()) {
        const entity = purses.entity;
        purses.pence = (migration.formerNumber(entity, "bank:money.pounds") * 100) as i32;
        const owner = migration.formerText(entity, "bank:money.owner");
        const z = migration.formerVector(entity, "bank:money.found").z;
        const sealed = migration.formerFlag(entity, "bank:money.sealed");
        log(\`\${owner} \${z} \${sealed} \${migration.had(entity, "transform.position")}\`);
      }
      storage.setText("migrated", "yes");
      assert(!Settings.isBroken, "not today");
    }

    export function count(): void {
      storage.setText("saw", migration.had(changetype<Entity>(2), "bank:money.pounds").toString());
    }`,
});
const { modSet: VERSION_2 } = await openFolder(folder);
const { modSet: BROKEN } = await openFolder(folder, { settings: { bank: { isBroken: true } } });

const { world: old } = startWorld(VERSION_1).step();
const VALUES = { pounds: 2.5, owner: "bob", found: [1, 2, 3], sealed: true };
old.editor.set(2, "bank:money", VALUES);

const stored = (world, key: string) => world.state.mods.named("bank").storage.get(key);

test("a migration runs once, before the first tick, and reads the fields that have gone", () => {
  const { world, log, said } = reopen(old, VERSION_2);
  expect(world.editor.get(2, "bank:money")).toEqual({ pence: 250, sealed: 1 });
  expect(log).toEqual(["bank: 1.0.0 false,true,false,true", "bank: bob 3.0 true false"]);
  expect(said).toContain("bank: It was version 1.0.0, and is now 2.0.0.");
  expect(said.at(-1)).toBe("bank: It has migrated its data from version 1.0.0.");

  stepped(world, 3);
  expect(new TextDecoder().decode(stored(world, "saw"))).toBe("false");
  expect(log).toHaveLength(2);
  for (const isPortable of [false, true])
    expect(reopen(world, VERSION_2, { isPortable }).log).toEqual([]);
});

test("a new world has nothing to migrate", () => {
  expect(startWorld(VERSION_2).step(2).log).toEqual([]);
});

test("a migration that faults loses nothing, and runs again once it is mended", () => {
  const { world, said } = reopen(old, BROKEN);
  expect(said.at(-1)).toContain("It failed to migrate its data from version 1.0.0");
  const [fault] = world.mods().at(-1).faults;
  expect(fault.message).toMatch(/not today[\s\S]*still that of version 1\.0\.0/);
  stepped(world, 5);
  expect([stored(world, "migrated"), stored(world, "saw")]).toEqual([undefined, undefined]);

  const savedAgain = reopen(world, BROKEN).world;
  expect(savedAgain.mods().at(-1).status).toBe("suspended");
  expect(reopen(savedAgain, VERSION_2).world.editor.get(2, "bank:money").pence).toBe(250);
  expect(reopen(savedAgain, VERSION_1).world.editor.get(2, "bank:money")).toEqual(VALUES);
});

test("a mod that returns as a later version migrates then", () => {
  const away = stepped(reopen(old, watModSet({})).world, 5);
  expect(reopen(away, VERSION_2).world.editor.get(2, "bank:money").pence).toBe(250);
});

test("a mod has one migration, which hears no events", () => {
  const systems = { one: { phase: "migrate" }, two: { phase: "migrate", eventsIn: ["Started"] } };
  expect(() => watModSet({ aa: { systems } })).toThrow(
    /one "migrate" system[\s\S]*has no "eventsIn"/,
  );
});
