// `publish`, `rekey`, `moderate` and the refusals of `hub`. Conformance runs `hub` itself.
import { once } from "node:events";
import { createServer } from "node:http";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { HUB_PATHS } from "../../../host/packages/hub/api.ts";
import { packMod } from "../../../host/packages/mod/pack.ts";
import { keyFileText } from "../../../host/packages/signing/key-file.ts";
import { TOKEN } from "../hub/hub-caller.ts";
import { startLocalHub } from "../hub/local-hub.ts";
import { AUTHOR, auditFinding, heavyZip, keyNumbered, modZip } from "../hub/uploads.ts";
import { dataMod, filesOf, read } from "../packages/sample-mods.ts";
import { project } from "./packages/command-line.ts";

const NEXT = keyNumbered(2);
const unsigned = (rest?) => packMod(read(filesOf(dataMod("gulls", rest))).mod).zip;
const FILES = {
  "gulls.zip": unsigned({ title: "Gulls\u001b[2J" }),
  "gulls-2.zip": unsigned({ version: "2.0.0" }),
  "modyard.key": keyFileText(AUTHOR),
  "next.key": keyFileText(NEXT),
  // As Notepad would save it.
  token: `\ufeff${TOKEN}\r\n`,
};

beforeEach(() => {
  for (const name of ["MODYARD_HUB", "MODYARD_HUB_TOKEN", "DATABASE_URL"]) vi.stubEnv(name, "");
});
afterEach(() => {
  vi.unstubAllEnvs();
});

async function besideHub(options?) {
  const hub = await startLocalHub(options);
  onTestFinished(hub.close);
  vi.stubEnv("MODYARD_HUB", `${hub.url}/`);
  return { hub, ...project(FILES) };
}

const codeOf = ({ diagnostics }) => diagnostics[0]?.code;

test("a mod is published, read, approved and revoked, and publishing again says where it stands", async () => {
  const { hub, run, report, snapshot } = await besideHub();
  const before = snapshot();
  const moderate = (line) => run(`moderate ${line} --token-file token`);
  const published = await run("publish gulls.zip");
  expect(published.code).toBe(0);
  expect(published.out).toContain("Verdict: pass");
  expect(published.out).toContain(`waits for a moderator.\n${hub.url}/mods/gulls/1.0.0\n`);
  expect((await fetch(`${hub.url}/mods/gulls/1.0.0`)).status).toBe(200);
  expect(snapshot()).toEqual(before);

  expect((await moderate("queue")).out).toMatch(/^gulls@1\.0\.0 .* Gulls\\u001b\[2J$/m);
  expect((await moderate("report gulls@1.0.0")).out).toContain("Verdict: pass");
  expect((await moderate("approve gulls@1.0.0")).out).toBe('"gulls" 1.0.0 is approved.\n');
  expect((await moderate("queue")).out).toBe("No release is pending.\n");
  expect(await report("publish gulls.zip")).toMatchObject({
    ok: true,
    release: { state: "approved", signer: AUTHOR.publicKey },
    report: { verdict: "pass" },
  });
  expect(await moderate("revoke gulls@1.0.0")).toMatchObject({
    code: 2,
    err: expect.stringContaining("--reason"),
  });
  await moderate("revoke gulls@1.0.0 --reason Noisy");
  expect(await run("publish gulls.zip")).toMatchObject({
    code: 1,
    out: expect.stringContaining("was revoked: Noisy"),
  });
});

test("a failed audit is printed and exits 1, unless publish was told not to wait", async () => {
  const finding = {
    severity: "error",
    code: "fault-fuel",
    message: "gulls ran out of fuel.",
    recording: "play.myrec",
  };
  const { run } = await besideHub({ audit: async ({ zip }) => auditFinding(zip, [finding]) });
  const { code, out } = await run("publish gulls.zip");
  expect([code, out]).toEqual([1, expect.stringContaining("[fault-fuel]: gulls ran out of fuel.")]);
  expect(out).toContain("For a recording of the failure, run: modyard audit gulls.zip\n");
  expect((await run("publish gulls-2.zip --no-wait")).code).toBe(0);
});

test("a name follows rekey and assign, and the hub's refusals keep their codes", async () => {
  const { hub, report } = await besideHub();
  vi.stubEnv("MODYARD_HUB_TOKEN", TOKEN);
  await hub.upload(modZip("gulls"));
  expect(codeOf(await report("publish gulls.zip"))).toBe("version-exists");
  expect(codeOf(await report("publish gulls-2.zip --key next.key"))).toBe("name-taken");
  expect(await report("rekey gulls --to next.key")).toMatchObject({ owner: NEXT.publicKey });
  expect(codeOf(await report("publish gulls-2.zip"))).toBe("name-taken");
  await report(`moderate assign gulls ${AUTHOR.publicKey}`);
  expect((await report("publish gulls-2.zip --no-wait")).ok).toBe(true);

  const before = await hub.get(HUB_PATHS.info);
  const { key } = await report("moderate rotate-key");
  expect(key).not.toBe(before.key);
  expect(await hub.get(HUB_PATHS.info)).toEqual({ ...before, key });
  vi.stubEnv("MODYARD_HUB_TOKEN", `not-${TOKEN}`);
  expect(codeOf(await report("moderate queue"))).toBe("not-moderator");
});

test("a mistake is named before anything is sent", async () => {
  const { hub, report, write } = await besideHub({ limits: { maxUploadBytes: 2000 } });
  write({ source: dataMod("gulls"), "heavy.zip": heavyZip("gulls", 3000), short: "abc" });
  for (const [line, code] of [
    ["publish source", "not-a-package"],
    ["publish heavy.zip", "too-large"],
    ["publish gulls.zip --key absent.key", "not-found"],
    ["publish gulls.zip --hub example", "invalid-hub"],
    ["rekey ../hub --to next.key", "invalid-id"],
    ["moderate queue", "no-token"],
    ["moderate queue --token-file short", "bad-token"],
    ["moderate approve gulls --token-file token", "invalid-release"],
    ["moderate assign gulls abc --token-file token", "bad-signer"],
    ["hub --workers-only", "no-workers"],
    ["hub --workers 0", "no-workers"],
  ]) {
    expect([line, codeOf(await report(line))]).toEqual([line, code]);
  }
  vi.stubEnv("MODYARD_HUB", "");
  expect(codeOf(await report("publish gulls.zip"))).toBe("no-hub");
  expect(hub.logged.map(({ path }) => path)).toEqual([HUB_PATHS.info]);
});

test.each([
  ["<!doctype html>", "bad-answer"],
  ['{"kind": "hub", "format": 2}', "newer-format"],
])("a server that answers %s is sent no package", async (answer, code) => {
  const methods = [];
  const server = createServer(({ method }, response) => {
    methods.push(method);
    response.setHeader("connection", "close").end(answer);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const line = `publish gulls.zip --hub http://127.0.0.1:${server.address().port}`;
  expect([codeOf(await project(FILES).report(line)), methods]).toEqual([code, ["GET"]]);
});
