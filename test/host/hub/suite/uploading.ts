import { createHash } from "node:crypto";
import { unzipSync, zipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { HUB_PATHS } from "../../../../host/packages/hub/api.ts";
import { packMod } from "../../../../host/packages/mod/pack.ts";
import { dataMod, filesOf, read } from "../../packages/sample-mods.ts";
import { outcomeOf, PATIENT, slowUpload } from "../hub-caller.ts";
import { tablesInUse } from "../local-hub.ts";
import { AUTHOR, heavyZip, modZip } from "../uploads.ts";

const sha256 = (bytes) => `sha256:${createHash("sha256").update(bytes).digest("hex")}`;
const withFiles = (zip, files) => zipSync({ ...unzipSync(zip), ...files });
const GULLS = modZip("gulls");

const manySettings = Object.fromEntries(
  Array.from({ length: 20 }, (_, n) => [
    `s${n}`,
    { type: "bool", default: true, description: "x".repeat(4000) },
  ]),
);

const REFUSED = [
  ["nothing", new Uint8Array(), "422 invalid-package"],
  ["a truncated zip", GULLS.subarray(0, -30), "422 invalid-package"],
  [
    "a zip that unpacks past the limit",
    () => withFiles(GULLS, { blank: [new Uint8Array(65 * 2 ** 20), { level: 1 }] }),
    "422 invalid-package",
    "too-large",
  ],
  [
    "a changed file",
    withFiles(GULLS, { "class/car.json": Buffer.from("{}") }),
    "422 invalid-package",
    "hash-mismatch",
  ],
  [
    "another package's signature",
    withFiles(GULLS, { "mod.sig": unzipSync(modZip("terns"))["mod.sig"] }),
    "422 invalid-package",
    "bad-signature",
  ],
  [
    "a source",
    zipSync({ "mod.json": Buffer.from(dataMod("gulls")["mod.json"]) }),
    "422 invalid-package",
    "not-a-package",
  ],
  ["an unsigned package", packMod(read(filesOf(dataMod("gulls"))).mod).zip, "422 unsigned"],
  ["the name core", modZip("core"), "403 reserved-name"],
  ["a bundled mod's name", modZip("vehicles"), "403 reserved-name"],
  ["a missing dependency", modZip("gulls", { depends: { sea: "*" } }), "422 unmet-dependency"],
  ["another engine's mod", modZip("gulls", { engine: "^99.0.0" }), "422 unmet-dependency"],
  ["a huge manifest", modZip("gulls", { settings: manySettings }), "413 too-large"],
];

export function uploadTests(start) {
  test("an upload is stored under its hashes, and served by either once it is approved", async () => {
    const hub = await start();
    const zip = heavyZip("gulls", 600_000);
    const { status, body } = await hub.call("POST", HUB_PATHS.mods, zip);
    expect(status).toBe(201);
    expect(body).toMatchObject({
      state: "queued",
      hash: sha256(unzipSync(zip)["mod.json"]),
      blob: sha256(zip),
      bytes: zip.length,
      signer: AUTHOR.publicKey,
    });
    expect(body.manifest).not.toHaveProperty("content");
    await hub.audited("gulls");
    expect(outcomeOf(await hub.call("GET", HUB_PATHS.blob(body.hash)))).toBe("401 not-moderator");
    expect(sha256(await hub.get(HUB_PATHS.blob(body.hash)))).toBe(body.blob);
    await hub.decide("gulls", "1.0.0", "approve");
    for (const hash of [body.hash, body.blob]) {
      expect(sha256((await hub.call("GET", HUB_PATHS.blob(hash))).body)).toBe(body.blob);
    }
  });

  test.each(REFUSED)("%s is refused, and nothing is stored", async (...row) => {
    const [, zip, outcome, cause] = row;
    const hub = await start();
    const answer = await hub.call("POST", HUB_PATHS.mods, typeof zip === "function" ? zip() : zip);
    expect(outcomeOf(answer)).toBe(outcome);
    if (cause) expect(answer.body.diagnostics[0].code).toBe(cause);
    expect(await tablesInUse(hub.store)).toEqual([]);
  });

  test("a version is never replaced, and sending it again changes nothing", async () => {
    const hub = await start();
    const first = await hub.release(GULLS);
    for (const rest of [{ title: "Other" }, { version: "1.0.0+again" }]) {
      const answer = await hub.call("POST", HUB_PATHS.mods, modZip("gulls", rest));
      expect(outcomeOf(answer)).toBe("409 version-exists");
    }
    expect(await hub.call("POST", HUB_PATHS.mods, GULLS)).toMatchObject({
      status: 200,
      body: first,
    });
    expect((await hub.get(HUB_PATHS.mod("gulls"))).releases).toEqual([first]);
  });

  test("what the signature does not cover is not kept", async () => {
    const hub = await start();
    const wrapped = Object.entries(unzipSync(GULLS)).map(([path, file]) => [`gulls/${path}`, file]);
    const litter = { "gulls/.env": Buffer.from("secret"), "setup.exe": Buffer.from("MZ") };
    const { hash } = await hub.upload(zipSync({ ...Object.fromEntries(wrapped), ...litter }));
    expect(await hub.get(HUB_PATHS.blob(hash))).toEqual(GULLS);
  });

  test("any text in a manifest comes back as it was", async () => {
    const hub = await start();
    const title = "'); DROP TABLE hub.mods; --\u0000 \ud800 <b>🐦\\";
    const version = "1.0.0-rc.1+build.5";
    await hub.release(modZip("gulls", { title, version }));
    expect((await hub.get(HUB_PATHS.release("gulls", version))).manifest.title).toBe(title);
    expect((await hub.get(HUB_PATHS.report("gulls", version))).package.title).toBe(title);
  });

  test("if its job cannot be stored, the upload is not either", async () => {
    const hub = await start();
    vi.spyOn(hub.store.queue, "add").mockRejectedValueOnce(new Error("the disk is full"));
    const answer = await hub.call("POST", HUB_PATHS.mods, GULLS);
    vi.restoreAllMocks();
    expect(outcomeOf(answer)).toBe("500 hub-error");
    expect(answer.body.message).not.toContain("disk");
    expect(hub.logged.find(({ level }) => level === "error").error).toContain("the disk is full");
    expect(await tablesInUse(hub.store)).toEqual([]);
  });

  test("an upload that stalls holds up no other, and one that is abandoned leaves nothing", async () => {
    const hub = await start();
    const stalled = slowUpload(hub.url, modZip("terns"), 100);
    await stalled.sent;
    await hub.upload(GULLS);
    stalled.abandon();
    await expect.poll(() => hub.logged.some(({ status }) => status === 400), PATIENT).toBe(true);
    expect(outcomeOf(await hub.call("GET", HUB_PATHS.mod("terns")))).toBe("404 not-found");
  });

  test("a zip past the size limit is refused, whether or not its length is declared", async () => {
    const hub = await start({ limits: { maxUploadBytes: GULLS.length } });
    const larger = heavyZip("terns", 200_000);
    // It is refused before the rest is sent.
    expect(await slowUpload(hub.url, larger, 10).status).toBe(413);
    const undeclared = await fetch(hub.url + HUB_PATHS.mods, {
      method: "POST",
      headers: { "content-type": "application/zip" },
      body: new Blob([larger]).stream(),
      duplex: "half",
    });
    expect((await undeclared.json()).code).toBe("too-large");
    expect(await tablesInUse(hub.store)).toEqual([]);
    await hub.upload(GULLS);
  });

  test("a full queue turns uploads away until later", async () => {
    const hub = await start({ workers: 0, limits: { maxQueued: 1 } });
    await hub.upload(GULLS);
    const answer = await hub.call("POST", HUB_PATHS.mods, modZip("terns"));
    expect([outcomeOf(answer), answer.headers.get("retry-after")]).toEqual(["503 busy", "60"]);
    expect(await hub.get(HUB_PATHS.health)).toEqual({ status: "ok", queued: 1 });
  });

  test("a blob that was tampered with is never served whole, and publishing again mends it", async () => {
    const hub = await start();
    const heavy = heavyZip("terns", 600_000);
    const [small, large] = [await hub.release(GULLS), await hub.release(heavy)];
    await hub.store.database.query(
      "UPDATE hub.blobs SET data = set_byte(data, 40, 255 - get_byte(data, 40)) WHERE part = 0",
    );
    expect(outcomeOf(await hub.call("GET", HUB_PATHS.blob(small.hash)))).toBe("500 hub-error");
    await expect(hub.get(HUB_PATHS.blob(large.hash))).rejects.toThrow(TypeError);
    await hub.upload(heavy);
    expect(sha256(await hub.get(HUB_PATHS.blob(large.hash)))).toBe(sha256(heavy));
  });
}
