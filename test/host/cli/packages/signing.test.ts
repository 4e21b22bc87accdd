import { existsSync, readFileSync, statSync } from "node:fs";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { BUNDLE_FOLDER } from "../../../../host/disk/installed-bundle.ts";
import { codeMod, dataMod } from "../../packages/sample-mods.ts";
import { project } from "./command-line.ts";

test("keygen makes a private file, never prints the secret and never overwrites", async () => {
  const folder = project();
  const { out } = await folder.run("keygen");
  const key = folder.json("modyard.key");
  expect(out).toContain(key.publicKey);
  expect(out).not.toContain(key.secret);
  expect(statSync(folder.path("modyard.key")).mode & 0o777).toBe(0o600);
  expect((await folder.report("keygen")).diagnostics).toMatchObject([{ code: "key-exists" }]);
  expect(folder.json("modyard.key")).toEqual(key);
});

test("a signed zip or folder keeps its hash, and verifies under its signer alone", async () => {
  const folder = project({ aa: codeMod("aa") });
  const { hash } = await folder.report("pack aa --out aa.zip");
  folder.write({
    unpacked: { ...unzipSync(readFileSync(folder.path("aa.zip"))), "mod.sig": "stale" },
  });
  const { publicKey } = await folder.report("keygen");
  const other = await folder.report("keygen --out other.key");
  expect(await folder.report("verify aa.zip")).toMatchObject({ ok: true, hash, signer: null });
  expect((await folder.run(`verify aa.zip --signer ${publicKey}`)).code).toBe(1);

  for (const name of ["aa.zip", "unpacked"]) {
    await folder.run(`sign ${name}`);
    const verified = await folder.report(`verify ${name} --signer ${publicKey}`);
    expect(verified).toMatchObject({ ok: true, hash, signer: publicKey, official: false });
    expect((await folder.run(`verify ${name} --signer ${other.publicKey}`)).code).toBe(1);
  }
  folder.write({ "unpacked/code.wasm": "other" });
  for (const command of ["verify", "sign"]) {
    expect((await folder.report(`${command} unpacked`)).diagnostics).toMatchObject([
      { code: "hash-mismatch" },
    ]);
  }
});

test("a bundled package is official until someone else signs it", async () => {
  const folder = project({ "core.zip": readFileSync(`${BUNDLE_FOLDER}/core.zip`) });
  expect(await folder.report("verify core.zip")).toMatchObject({ ok: true, official: true });
  expect(await folder.report("check core.zip")).toMatchObject({ ok: true, diagnostics: [] });
  await folder.run("keygen");
  await folder.run("sign core.zip");
  expect((await folder.report("verify core.zip")).diagnostics).toMatchObject([
    { code: "reserved-name" },
  ]);
});

test("a missing key, and a file's name in place of a public key, are told what is wanted", async () => {
  const folder = project({ aa: dataMod("aa") });
  await folder.run("pack aa --out aa.zip");
  expect((await folder.run("sign aa.zip")).err).toContain("modyard keygen");
  expect((await folder.report("verify aa.zip --signer modyard.key")).diagnostics).toMatchObject([
    { code: "bad-signer" },
  ]);
});

test("a damaged key is refused without being quoted", async () => {
  const folder = project({ aa: dataMod("aa"), "modyard.key": '{"secret": abcdef0123' });
  await folder.run("pack aa --out aa.zip");
  const { code, err } = await folder.run("sign aa.zip");
  expect([code, err.includes("not a signing key"), err.includes("abcdef")]).toEqual([
    1,
    true,
    false,
  ]);
});

test("packing into the mod's own folder gives the same bytes each time", async () => {
  const folder = project(dataMod("aa"));
  await folder.run("pack .");
  await folder.run("pack . --out again.zip");
  expect(readFileSync(folder.path("again.zip"))).toEqual(readFileSync(folder.path("aa-1.0.0.zip")));
});

test("pack writes nothing for a mod that the sandbox would refuse, and never over a source file", async () => {
  const folder = project({ aa: { ...codeMod("aa"), "code.wasm": "junk" } });
  expect((await folder.run("pack aa --out aa.zip")).code).toBe(1);
  expect(existsSync(folder.path("aa.zip"))).toBe(false);
  expect((await folder.run("pack aa --out aa/mod.json")).code).toBe(2);
});
