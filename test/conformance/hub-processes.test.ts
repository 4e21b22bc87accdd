// Real hubs and workers, with real audits, which are killed at the worst moments.
import { readFileSync, statSync } from "node:fs";
import pg from "pg";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { HUB_PATHS } from "../../host/packages/hub/api.ts";
import { MISBEHAVING, UNLOADABLE } from "../fixtures/misbehaving.ts";
import { watModFiles } from "../fixtures/wat-world.ts";
import { scratchFolder } from "../host/cli/packages/scratch-folder.ts";
import { hubCaller, outcomeOf, PATIENT, slowUpload, TOKEN } from "../host/hub/hub-caller.ts";
import { hubProcess } from "../host/hub/hub-process.ts";
import { heavyZip, modZip, signedZip } from "../host/hub/uploads.ts";
import { startPostgres } from "./postgres.ts";

const LOGGING_FLUSHES = { NODE_OPTIONS: `--import=${new URL("log-flushes.mjs", import.meta.url)}` };

let postgres: Awaited<ReturnType<typeof startPostgres>>;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres?.stop());

function run(args: string[], env = {}) {
  const running = hubProcess(args, env);
  onTestFinished(() => running.kill("SIGKILL"));
  return running;
}

async function serve(args: string[], env, tokenOf = () => TOKEN) {
  const running = run(["--port", "0", ...args], env);
  const { url } = await running.started;
  return { ...running, ...hubCaller(url, tokenOf()) };
}

const onNewDatabase = () => ({ DATABASE_URL: postgres.newDatabase(), MODYARD_HUB_TOKEN: TOKEN });
const untilAuditing = (one, count = 1) =>
  expect.poll(() => one.events("audit").length, { ...PATIENT, interval: 5 }).toBe(count);

test("an embedded hub that is killed in mid-upload and mid-audit loses nothing it acknowledged", async () => {
  // As an earlier one left it, which was killed while it made the database.
  const data = scratchFolder({ "database.unfinished": "", database: { PG_VERSION: "" } });
  const token = () => readFileSync(data.path("moderator.token"), "utf8").trim();
  const first = await serve(["--data", data.root], LOGGING_FLUSHES, token);
  expect(first.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  for (const secret of ["moderator.token", "database"]) {
    expect(statSync(data.path(secret)).mode & 0o077).toBe(0);
  }
  const rival = run(["--port", "0", "--data", data.root]);
  expect((await rival.started).diagnostics).toMatchObject([{ code: "data-in-use" }]);
  expect(await rival.ended).toBe(1);

  const info = await first.get(HUB_PATHS.info);
  const halfSent = slowUpload(first.url, modZip("skuas"), 100);
  await Promise.all(["gulls", "terns"].map((id) => first.upload(heavyZip(id, 10))));
  await untilAuditing(first);
  const events = first.lines.map((line) => JSON.parse(line).event);
  const beforeAnswering = events.slice(events.indexOf("started"), events.indexOf("upload"));
  expect(beforeAnswering, "a power cut would lose the upload").toContain("flush");
  await first.kill("SIGKILL");
  expect([first.events("verdict"), await halfSent.status]).toEqual([[], "cut off"]);

  const second = await serve(["--data", data.root], {}, () => first.token);
  expect(await second.get(HUB_PATHS.info)).toEqual(info);
  for (const id of ["gulls", "terns"]) expect((await second.audited(id)).state).toBe("pending");
  expect(outcomeOf(await second.call("GET", HUB_PATHS.mod("skuas")))).toBe("404 not-found");
  expect(await second.kill("SIGTERM")).toBe(0);
  expect(second.events("verdict").map(({ attempt }) => attempt)).toEqual([2, 1]);
  expect(second.lines.join()).not.toContain(first.token);
  expect(data.snapshot().map(([name]) => name)).toEqual(["database", "moderator.token"]);
});

test("a hub that is killed between storing an upload and its job has stored neither", async () => {
  const env = onNewDatabase();
  const hub = await serve(["--workers", "0"], env);
  const client = new pg.Client(env.DATABASE_URL);
  await client.connect();
  onTestFinished(() => client.end());
  const count = async (rows) => (await client.query(`SELECT FROM ${rows}`)).rowCount;

  await client.query("BEGIN; LOCK hub_queue.job");
  const upload = hub.upload(modZip("gulls")).catch(() => "no answer");
  await expect.poll(() => count("pg_locks WHERE NOT granted"), PATIENT).toBe(1);
  await hub.kill("SIGKILL");
  await client.query("COMMIT");
  expect(await upload).toBe("no answer");
  // This waits for the dead hub's transaction to end.
  await client.query("BEGIN; LOCK hub.mods; COMMIT");
  for (const table of ["hub.mods", "hub.releases", "hub.blobs", "hub_queue.job"]) {
    expect(await count(table)).toBe(0);
  }
});

test("when one worker is killed and one is stopped, two more give each upload one verdict", async () => {
  const env = onNewDatabase();
  const worker = (...args) => run(["--workers-only", ...args], env);
  const hub = await serve(["--workers", "0"], env);
  const ids = ["gulls", "terns"];
  for (const id of ids) await hub.upload(heavyZip(id, 10));

  const stopped = worker();
  await untilAuditing(stopped);
  expect(await stopped.kill("SIGTERM")).toBe(0);
  const killed = worker("--lease-seconds", "1");
  await untilAuditing(killed);
  await killed.kill("SIGKILL");

  const workers = [worker(), worker()];
  for (const id of ids) expect((await hub.audited(id)).state).toBe("pending");
  await Promise.all(workers.map((one) => one.started.then(() => one.kill("SIGTERM"))));
  const verdicts = [stopped, killed, ...workers].flatMap((one) => one.events("verdict"));
  expect(verdicts.map(({ id, attempt }) => `${id} ${attempt}`).sort()).toEqual([
    "gulls 2",
    "terns 1",
  ]);
});

test("a worker waits for a database that is down", async () => {
  const env = onNewDatabase();
  const worker = run(["--workers-only"], env);
  await worker.started;
  const name = new URL(env.DATABASE_URL).pathname.slice(1);
  postgres.client(
    "psql",
    "postgres",
    `--command=ALTER DATABASE ${name} ALLOW_CONNECTIONS false`,
    `--command=SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '${name}'`,
  );
  await expect.poll(() => worker.events("queue-error").length, PATIENT).toBeGreaterThan(0);
  expect(await worker.kill("SIGTERM")).toBe(0);
});

test("misbehaving modules fail, each for its reason, while the hub keeps answering", async () => {
  const hub = await serve([], onNewDatabase());
  const runaways = ["fuel", "memory", "stack"].map((kind) => [
    `fault-${kind}`,
    MISBEHAVING.find((one) => one.kind === kind),
  ]);
  const cases = [...runaways, [UNLOADABLE[0].code, UNLOADABLE[0]]];
  for (const [major, [, { mod }]] of cases.entries()) {
    await hub.upload(
      signedZip(watModFiles("bad", { ...mod, manifest: { version: `${major}.0.0` } })),
    );
  }
  const truncated = await hub.call("POST", HUB_PATHS.mods, modZip("gulls").subarray(0, 200));
  expect(outcomeOf(truncated)).toBe("422 invalid-package");
  // It answers now, with audits still to do.
  expect((await hub.get(HUB_PATHS.health)).queued).toBeGreaterThan(0);

  for (const [major, [code, { says }]] of cases.entries()) {
    expect((await hub.audited("bad", `${major}.0.0`)).state).toBe("failed");
    const { findings } = await hub.get(HUB_PATHS.report("bad", `${major}.0.0`));
    expect(findings[0]).toMatchObject({ code, message: expect.stringMatching(says) });
  }
  const recording = await hub.get(HUB_PATHS.recording("bad", "0.0.0", "play.myrec"));
  expect(Buffer.from(recording).toString("latin1", 0, 7)).toBe("MODYARD");
});
