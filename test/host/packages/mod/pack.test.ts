import { createHash, createPublicKey, verify } from "node:crypto";
import { unzipSync } from "fflate";
import { afterEach, expect, test, vi } from "vitest";
import { Bundle } from "../../../../host/packages/bundle.ts";
import { packMod, signMod } from "../../../../host/packages/mod/pack.ts";
import { keyFileText } from "../../../../host/packages/signing/key-file.ts";
import { generateKey } from "../../../../host/packages/signing/keys.ts";
import {
  bundle,
  codeMod,
  dataMod,
  filesOf,
  json,
  load,
  places,
  read,
  refusal,
  SMALLEST_MODULE,
  world,
} from "../sample-mods.ts";

const sha256 = (bytes) => `sha256:${createHash("sha256").update(bytes).digest("hex")}`;
const text = (bytes) => Buffer.from(bytes).toString();
const pack = (files) => packMod(read(filesOf(files)).mod);
const unpacked = (files) => unzipSync(pack(files).zip);
const signed = (files, key) => unzipSync(packMod(signMod(read(filesOf(files)).mod, key)).zip);
const problemsIn = (files) => read(filesOf(files)).diagnostics;

const SOURCE = { ...codeMod("aa"), "README.md": "# Aa\n\nText.\n", "art/raw.bin": "a\r\nb" };

afterEach(() => vi.unstubAllEnvs());

test("a package's manifest lists every file's SHA-256, and its own is the package's hash", () => {
  const files = unpacked(SOURCE);
  const { content, wasm } = JSON.parse(text(files["mod.json"]));
  expect(content).toEqual([
    { path: "README.md", kind: "asset", hash: sha256(SOURCE["README.md"]) },
    { path: "art/raw.bin", kind: "asset", hash: sha256("a\r\nb") },
    { path: "main.json", kind: "system", hash: sha256(SOURCE["main.json"]) },
  ]);
  expect(wasm.hash).toBe(sha256(SMALLEST_MODULE));
  expect(pack(SOURCE).hash).toBe(sha256(files["mod.json"]));
});

test("a source packs to the same bytes in any time zone and file order, and so does its package", () => {
  const { zip } = pack(SOURCE);
  for (const zone of ["Pacific/Kiritimati", "America/St_Johns"]) {
    vi.stubEnv("TZ", zone);
    expect(pack(Object.fromEntries(Object.entries(SOURCE).reverse())).zip).toEqual(zip);
  }
  expect(pack(unzipSync(zip)).zip).toEqual(zip);
});

test("a source with CRLF and byte-order marks packs to the clean source's bytes", () => {
  const onWindows = { ...SOURCE };
  for (const path of ["mod.json", "main.json", "README.md"]) {
    onWindows[path] = `\ufeff${SOURCE[path].replaceAll("\n", "\r\n")}`;
  }
  expect(problemsIn(onWindows)).toEqual([]);
  expect(pack(onWindows).zip).toEqual(pack(SOURCE).zip);
});

test("tools' files, worlds, old packages and secret keys stay out of a package", () => {
  const cluttered = {
    ...SOURCE,
    "package.json": "{}",
    "tsconfig.json": "{ // comment",
    "test/a.test.ts": "",
    "art/node_modules/x/y.json": "{",
    "mods/other/mod.json": "{}",
    "arena.json": json(world(["aa"])),
    "aa-1.0.0.zip": "PK",
    "notes/mine": keyFileText(generateKey()),
  };
  expect(places(problemsIn(cluttered))).toEqual(["warning secret-key notes/mine#"]);
  expect(pack(cluttered).zip).toEqual(pack(SOURCE).zip);
});

test("JSON that forgot its kind is an error, and other JSON is an asset", () => {
  const withFile = (value) => () =>
    load(world(["aa"]), { aa: { ...dataMod("aa"), "x.json": json(value) } });
  expect(refusal(withFile({ id: "aa:prop/van" }))).toMatchObject([{ file: "mods/aa/x.json" }]);
  expect([...withFile([1, 2])().mods[1].documents.keys()]).toEqual(["class/car.json"]);
});

test("a prebuilt module may lie in a folder that is otherwise left out", () => {
  const { "code.wasm": code, ...rest } = codeMod("aa", { module: "./target/release/aa.wasm" });
  const files = unpacked({ ...rest, "target/release/aa.wasm": code, "target/release/aa.d": "" });
  expect(Object.keys(files)).toEqual(["main.json", "mod.json", "target/release/aa.wasm"]);
  expect(problemsIn(files)).toEqual([]);
});

test.each([
  ["Code.wasm", 'the file is spelt "code.wasm", not "Code.wasm"'],
  ["../code.wasm", "leads outside the mod"],
  ["other.wasm", 'there is no file "other.wasm"'],
])("a module at %s is not found", (module, words) => {
  expect(problemsIn(codeMod("aa", { module }))).toMatchObject([
    { pointer: "/wasm/module", message: expect.stringContaining(words) },
  ]);
});

test("JSON past 32 MB in all, or 16 MB in a model, is refused before it is parsed", () => {
  const half = new Uint8Array(2 ** 24);
  const [error] = refusal(() => problemsIn({ ...dataMod("aa"), "a.json": half, "b.json": half }));
  expect(error.message).toContain("the limit is 32 MB");
  const model = new Uint8Array(2 ** 24 + 1);
  expect(places(problemsIn({ ...dataMod("aa"), "a.gltf": model }))).toEqual([
    "error too-large a.gltf#",
  ]);
});

test("a module past 16 MB is refused", () => {
  const files = { ...codeMod("aa"), "code.wasm": new Uint8Array(2 ** 24 + 1) };
  expect(places(problemsIn(files))).toEqual(["error module-too-large mod.json#/wasm"]);
});

test.each(["class/car.json", "mod.json"])(
  "a packed %s turned to CRLF is refused, saying that only line ends differ",
  (path) => {
    const files = unpacked(dataMod("aa"));
    expect(
      problemsIn({ ...files, [path]: text(files[path]).replaceAll("\n", "\r\n") }),
    ).toMatchObject([
      {
        code: "line-ends",
        file: path,
        message: expect.stringContaining("only its line ends differ"),
      },
    ]);
  },
);

test("a listed path in the wrong case is one error, with the real spelling", () => {
  const files = unpacked(dataMod("aa"));
  files["mod.json"] = text(files["mod.json"]).replace("class/car.json", "class/Car.json");
  expect(problemsIn(files)).toMatchObject([
    {
      pointer: "/content/0/path",
      message: expect.stringContaining('spelt "class/car.json", not "class/Car.json"'),
    },
  ]);
});

test("a package is held to its table exactly", () => {
  const { "README.md": _, ...files } = unpacked(SOURCE);
  const changed = { ...files, "code.wasm": "other", "art/raw.bin": "other", "extra.txt": "" };
  expect(places(problemsIn(changed))).toEqual([
    "error missing-file mod.json#/content/0/path",
    "error hash-mismatch art/raw.bin#",
    "error hash-mismatch code.wasm#",
    "error unlisted-file extra.txt#",
  ]);
});

test("a document cannot be listed as another kind", () => {
  const files = unpacked(dataMod("aa"));
  files["mod.json"] = text(files["mod.json"]).replace('"kind": "class"', '"kind": "sound"');
  expect(places(problemsIn(files))).toEqual(["error wrong-kind class/car.json#/kind"]);
});

test("a signature is Ed25519 over the package's hash, which signing leaves unchanged", () => {
  const files = signed(SOURCE, generateKey());
  const { publicKey, signature } = JSON.parse(text(files["mod.sig"]));
  const x = Buffer.from(publicKey.slice("ed25519:".length), "hex").toString("base64url");
  const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
  expect(verify(null, Buffer.from(pack(SOURCE).hash), key, Buffer.from(signature, "hex"))).toBe(
    true,
  );
  expect(sha256(files["mod.json"])).toBe(pack(SOURCE).hash);
});

test("a signature fails for an edited manifest, another's key, a weak key or junk", () => {
  const files = signed(SOURCE, generateKey());
  const signature = JSON.parse(text(files["mod.sig"]));
  const identity = `01${"00".repeat(31)}`;
  for (const change of [
    { "mod.json": text(files["mod.json"]).replace('"caps": []', '"caps": ["entity.read"]') },
    { "mod.sig": json({ ...signature, publicKey: bundle.publicKey }) },
    {
      "mod.sig": json({
        ...signature,
        publicKey: `ed25519:${identity}`,
        signature: identity + "00".repeat(32),
      }),
    },
    { "mod.sig": "null" },
  ]) {
    expect(places(problemsIn({ ...files, ...change }))).toEqual(["error bad-signature mod.sig#"]);
  }
});

test("a stranger's mod loads signed or not, and only the bundle's is official", () => {
  const { modSet } = load(world(["aa", "bb"]), {
    aa: dataMod("aa"),
    bb: signed(dataMod("bb"), generateKey()),
  });
  expect(modSet.mods.map(({ official }) => official)).toEqual([true, false, false]);
});

test.each(["ncl", "core"])("a stranger's mod named %s is refused, signed or not", (id) => {
  for (const files of [dataMod(id), unpacked(dataMod(id)), signed(dataMod(id), generateKey())]) {
    expect(places(refusal(() => load(world([id]), { mine: files })))).toEqual([
      "error reserved-name mods/mine/mod.json#/id",
    ]);
  }
});

test("any bundled mod's name is reserved, for packages signed with the bundle's key", () => {
  const key = generateKey();
  const zipOf = (mod) => packMod(signMod(mod, key)).zip;
  const core = load(world([]), {}).mods[0];
  const ours = Bundle.fromZips(key.publicKey, [
    ["core", zipOf(core)],
    ["rail", zipOf(read(filesOf(dataMod("rail"))).mod)],
  ]);
  const newer = dataMod("rail", { version: "2.0.0" });
  const loadWith = (rail) => load(world(["rail"]), { rail }, { bundle: ours });
  expect(refusal(() => loadWith(newer))).toMatchObject([{ code: "reserved-name" }]);
  expect(loadWith(signed(newer, key)).modSet.mods[1]).toMatchObject({
    version: "2.0.0",
    official: true,
  });
});

test("a bundle that its key did not sign is refused", () => {
  const forged = new Bundle(generateKey().publicKey, [...bundle.offers.values()]);
  expect(places(refusal(() => load(world([]), {}, { bundle: forged })))).toEqual([
    "error damaged-bundle bundle/core#",
  ]);
});
