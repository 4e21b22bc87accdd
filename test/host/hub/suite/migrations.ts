import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { prepareStore } from "../../../../host/hub/open-store.ts";
import { MIGRATIONS, migrateDatabase } from "../../../../host/hub/store/migrations.ts";
import { HUB_PATHS } from "../../../../host/packages/hub/api.ts";
import { verifyApprovals } from "../../../../host/packages/hub/approvals.ts";
import { outcomeOf } from "../hub-caller.ts";
import { keyNumbered, manifestIn, modZip } from "../uploads.ts";

/** Every later version must open it. Never write it again: add one for each new format. */
const FORMAT_1 = readFileSync(
  new URL("../../../fixtures/stored/hub-1.sql", import.meta.url),
  "utf8",
);

export function migrationTests(start) {
  async function databaseToChange() {
    const { store, close } = await start({ workers: 0 });
    await close();
    const { database } = store;
    onTestFinished(async () => {
      await database.query("DROP SCHEMA hub CASCADE");
      await prepareStore(database, "hub");
    });
    return database;
  }

  test("a database of format 1 opens, with its key, its names, its files and its queue", async () => {
    const database = await databaseToChange();
    await database.query(`DROP SCHEMA hub, hub_queue CASCADE; ${FORMAT_1}`);
    const hub = await start({ store: await prepareStore(database, "hub") });

    const list = Buffer.from(JSON.stringify(await hub.get(HUB_PATHS.approvals)));
    const pinned = { key: keyNumbered(9).publicKey, sequence: 1 };
    const { items } = verifyApprovals("hub", list, pinned).approvals;
    expect(items).toMatchObject([{ id: "gulls", state: "approved" }]);
    expect(manifestIn(await hub.get(HUB_PATHS.blob(items[0].hash))).id).toBe("gulls");
    expect((await hub.get(`${HUB_PATHS.mods}?q=gul`)).mods).toHaveLength(1);
    expect((await hub.audited("terns")).state).toBe("pending");
    const strangers = modZip("gulls", { version: "2.0.0" }, keyNumbered(2));
    expect(outcomeOf(await hub.call("POST", HUB_PATHS.mods, strangers))).toBe("403 name-taken");
  });

  test("migrations run once, all or none, and a newer database is refused by name", async () => {
    const database = await databaseToChange();
    const newer = [...MIGRATIONS, "ALTER TABLE hub.mods ADD stars integer"];
    await expect(migrateDatabase(database, "hub", [...newer, "NONSENSE"])).rejects.toThrow(
      "syntax",
    );
    await migrateDatabase(database, "hub");
    await migrateDatabase(database, "hub", newer);
    await migrateDatabase(database, "hub", newer);
    await expect(migrateDatabase(database, "hub")).rejects.toThrow(
      `this hub database has format ${newer.length}, but this version of Modyard reads`,
    );
  });
}
