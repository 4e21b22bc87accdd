import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { openStore } from "../../host/hub/open-store.ts";
import { HUB_PATHS } from "../../host/packages/hub/api.ts";
import { scratchFolder } from "../host/cli/packages/scratch-folder.ts";
import { outcomeOf, PATIENT } from "../host/hub/hub-caller.ts";
import { startLocalHub } from "../host/hub/local-hub.ts";
import { hubSuite } from "../host/hub/suite/index.ts";
import { heavyZip, manifestIn, modZip, passEverything } from "../host/hub/uploads.ts";
import { misbehavingTests } from "./hub-misbehaving.ts";
import { startPostgres } from "./postgres.ts";

let postgres: Awaited<ReturnType<typeof startPostgres>>;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres?.stop());

/** A hub with connections of its own. */
async function hubOn(url, options = {}) {
  const store = await openStore({ url }, () => {});
  const hub = await startLocalHub({ store, ...options });
  onTestFinished(() => hub.close().then(store.database.close));
  return hub;
}

describe("on PostgreSQL", () => {
  let store: Awaited<ReturnType<typeof openStore>>;
  beforeAll(async () => {
    store = await openStore({ url: postgres.newDatabase() }, () => {});
  });
  afterAll(() => store.database.close());
  hubSuite(() => store);
  describe("misbehaving modules", () => misbehavingTests(() => store));
});

test("many processes can set up an empty database at once", async () => {
  for (let round = 0; round < 8; round++) {
    const url = postgres.newDatabase();
    const opening = Array.from({ length: 6 }, () => openStore({ url }, () => {}));
    const outcomes = await Promise.allSettled(opening);
    for (const { value } of outcomes) await value?.database.close();
    expect(outcomes.map(({ reason }) => reason?.message).filter(Boolean)).toEqual([]);
  }
});

test("hubs that start together share one key and their files, and give each upload one verdict", async () => {
  const url = postgres.newDatabase();
  const audit = vi.fn(passEverything);
  const hubs = await Promise.all([0, 1, 2].map(() => hubOn(url, { audit, workers: 2 })));
  const keys = await Promise.all(hubs.map(async (hub) => (await hub.get(HUB_PATHS.info)).key));
  expect(new Set(keys).size).toBe(1);

  const ids = Array.from({ length: 24 }, (_, n) => `mod${n + 10}`);
  const zips = ids.map((id) => modZip(id));
  // Each goes to two hubs at once.
  const sent = await Promise.all(
    zips.map((zip) => Promise.all([0, 1].map((n) => hubs[n].call("POST", HUB_PATHS.mods, zip)))),
  );
  for (const answers of sent) expect(answers.map(outcomeOf).sort()).toEqual(["200", "201"]);
  const verdicts = () =>
    hubs.flatMap(({ logged }) => logged.filter(({ event }) => event === "verdict"));
  await expect.poll(() => verdicts().length, PATIENT).toBe(ids.length);
  expect(new Set(verdicts().map(({ id }) => id))).toEqual(new Set(ids));
  expect(audit.mock.calls.map(([{ zip }]) => manifestIn(zip).id).sort()).toEqual(ids);
  expect(await hubs[2].get(HUB_PATHS.blob(sent[0][0].body.hash))).toEqual(zips[0]);
});

test("a hub outlives the loss of its connections", async () => {
  const url = postgres.newDatabase();
  const hub = await hubOn(url);
  const others = "pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()";
  postgres.client("psql", url, "-c", `SELECT pg_terminate_backend(pid) FROM ${others}`);
  await expect
    .poll(async () => (await hub.call("GET", HUB_PATHS.health)).status, PATIENT)
    .toBe(200);
  expect((await hub.release(modZip("gulls"))).state).toBe("approved");
});

test("a backup by pg_dump restores the key, the files and the queue", async () => {
  const [original, copy] = [postgres.newDatabase(), postgres.newDatabase()];
  const first = await hubOn(original);
  const zip = heavyZip("gulls", 300_000);
  const { hash } = await first.release(zip);
  await first.close();
  const idle = await hubOn(original, { workers: 0 });
  await idle.upload(modZip("terns"));

  const backup = scratchFolder().path("hub.dump");
  postgres.client("pg_dump", "--format=custom", `--file=${backup}`, original);
  postgres.client("pg_restore", "--no-owner", `--dbname=${copy}`, backup);
  const restored = await hubOn(copy);
  expect(await restored.get(HUB_PATHS.approvals)).toEqual(await idle.get(HUB_PATHS.approvals));
  expect(Buffer.compare(await restored.get(HUB_PATHS.blob(hash)), zip)).toBe(0);
  expect((await restored.audited("terns")).state).toBe("pending");
});

test("a database that cannot be used is named, but never its password", async () => {
  const absent = `${postgres.newDatabase().replace("hub@", "hub:hunter2@")}_absent`;
  for (const [url, cause] of [
    [absent, "does not exist"],
    [absent.replace("postgres:", "mysql:"), "must start with"],
  ]) {
    const { message } = await openStore({ url }, () => {}).catch((error) => error);
    expect(message).toMatch(new RegExp(`^DATABASE_URL.*${cause}`));
    expect(message).not.toContain("hunter2");
  }
});
