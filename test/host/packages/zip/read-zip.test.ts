import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { constants, deflateRawSync } from "node:zlib";
import fc from "fast-check";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { packageHash, packMod } from "../../../../host/packages/mod/pack.ts";
import { zipFiles } from "../../../../host/packages/zip/read-zip.ts";
import { InputError } from "../../../../kernel/formats/diagnostic.ts";
import { scratchFolder } from "../../cli/packages/scratch-folder.ts";
import { codeMod, filesOf, read, refusal } from "../sample-mods.ts";
import { extraField, makeZip } from "./make-zip.ts";

const source = { ...codeMod("aa"), "art/café.txt": "x".repeat(100_000), "art/empty": "" };
const clean = packMod(read(filesOf(source)).mod);
const packed = unzipSync(clean.zip);
const entries = Object.entries(packed).map(([name, content]) => ({ name, content }));
const each = (change) => entries.map((entry) => ({ ...entry, ...change(entry) }));
const plus = (...more) => makeZip([...entries, ...more]);

function hashOf(zip) {
  const { mod, diagnostics } = read(zipFiles("aa.zip", zip));
  if (diagnostics.length > 0) throw new InputError(diagnostics);
  return packageHash(mod);
}

test.each([
  [
    "a wrapper folder, __MACOSX and .DS_Store",
    makeZip([
      { name: "My mod/" },
      { name: "My mod/.DS_Store" },
      ...each(({ name }) => ({ name: `My mod/${name}` })),
      ...each(({ name }) => ({ name: `__MACOSX/My mod/._${name}`, content: "fork" })),
    ]),
  ],
  [
    "two wrapper folders and a note outside",
    makeZip([{ name: "read me.txt" }, ...each(({ name }) => ({ name: `a/b/${name}` }))]),
  ],
  [
    "backslashes",
    makeZip([
      { name: "aa\\art\\" },
      ...each(({ name }) => ({ name: `aa/${name}`.replaceAll("/", "\\") })),
    ]),
  ],
  ["Thumbs.db and desktop.ini", plus({ name: "art/Thumbs.db" }, { name: "desktop.ini" })],
  [
    "names that start with ./",
    makeZip([{ name: "./" }, ...each(({ name }) => ({ name: `./${name}` }))]),
  ],
  ["decomposed accents", makeZip(each(({ name }) => ({ name: name.normalize("NFD") })))],
  ["no compression", makeZip(each(() => ({ method: 0 })))],
  ["zip64 markers", makeZip(each(() => ({ zip64: true })))],
  ["a comment", makeZip(entries, { comment: "0123abcd" })],
  [
    "a wrapper named in a Windows code page",
    makeZip(
      each(({ name }) => ({
        name: Buffer.concat([Buffer.from("J\x94rg/", "latin1"), Buffer.from(name)]),
      })),
    ),
  ],
  [
    "code-page names with their UTF-8 in an extra field",
    makeZip(
      each(({ name }) => ({
        name: Buffer.from(name, "latin1"),
        extra: extraField(0x7075, Buffer.from(`\x01....${name}`)),
      })),
    ),
  ],
])("a zip with %s has the clean zip's hash", (_, zip) => {
  expect(hashOf(zip)).toBe(clean.hash);
});

describe.each([
  ["zip", "zip -qr out.zip aa"],
  ["zip", "zip -qr - aa | cat > out.zip"],
  ["zip", "cd aa && zip -qr -0 -fz ../out.zip ."],
  ["python3", "python3 -m zipfile -c out.zip aa"],
  ["jar", "jar -J-Dsun.jnu.encoding=UTF-8 cf out.zip -C aa ."],
])("%s", (tool, command) => {
  test.skipIf(spawnSync("sh", ["-c", `command -v ${tool}`]).status !== 0)(
    `${command} gives the same hash`,
    () => {
      const folder = scratchFolder({ aa: packed });
      execFileSync("sh", ["-c", command], {
        cwd: folder.root,
        env: { ...process.env, LC_ALL: "C.UTF-8" },
      });
      expect(hashOf(readFileSync(folder.path("out.zip")))).toBe(clean.hash);
    },
  );
});

// Blocks that end on a byte can be repeated: this inflates to 4 GB.
const zeros = deflateRawSync(Buffer.alloc(2 ** 22), { finishFlush: constants.Z_FULL_FLUSH });
const bomb = Buffer.concat(Array(1024).fill(zeros));
const padded = Buffer.concat([deflateRawSync("x"), Buffer.alloc(2 ** 22)]);

test.each([
  ["is empty", Buffer.alloc(0), "damaged-zip", "the file is empty"],
  [
    "is a web page",
    Buffer.from("<!doctype html><title>Not found</title>"),
    "not-a-zip",
    "not a zip",
  ],
  ["is truncated", clean.zip.slice(0, -30), "damaged-zip", "truncated"],
  ["has lost its start", clean.zip.slice(40), "damaged-zip", "its index"],
  [
    "has a wrong CRC",
    plus({ name: "x", content: "x", crc: 1 }),
    "damaged-zip",
    '"x" fails its CRC',
  ],
  ["is encrypted", makeZip(each(() => ({ flags: 1 }))), "encrypted-zip", "password"],
  ["uses Deflate64", plus({ name: "x", method: 9 }), "zip-method", "Deflate64"],
  ["uses LZMA", plus({ name: "x", method: 14 }), "zip-method", "LZMA"],
  ["declares too much JSON", plus({ name: "x.json", size: 2 ** 25 }), "too-large", "32 MB"],
  [
    "is small and declares nearly the most allowed",
    plus({ name: "x", size: 250 * 2 ** 20, data: bomb.subarray(0, 64 * zeros.length) }),
    "too-large",
    "100 times the zip's size",
  ],
  ["declares too much", plus({ name: "x", size: 2 ** 28 }), "too-large", "256 MB"],
  [
    "declares too much in zip64",
    plus({ name: "x", size: 2 ** 40, zip64: true }),
    "too-large",
    "256 MB",
  ],
  [
    "unpacks past what it declares",
    plus({ name: "x", size: 9, data: bomb }),
    "damaged-zip",
    "the size it declares",
  ],
  ...[1, 3].map((size) => [
    `says that 2 bytes are ${size}`,
    plus({ name: "x", size, data: deflateRawSync("xy") }),
    "damaged-zip",
    "the size it declares",
  ]),
  [
    "pads a stream",
    plus({ name: "x", content: "x", data: padded }),
    "damaged-zip",
    "the size it declares",
  ],
  ["is too large", Buffer.allocUnsafe(2 ** 27 + 1), "too-large", "128 MB"],
  [
    "shares data between entries",
    plus({ name: "x", data: zeros, copies: 9 }),
    "damaged-zip",
    "overlap",
  ],
  ["has too many entries", plus({ name: "x", copies: 60_001 }), "too-many-files", "20,000"],
  [
    "has too many files",
    plus({ name: "x", method: 0, copies: 20_000 }),
    "too-many-files",
    "20,000",
  ],
  ["climbs out", plus({ name: "art/../../x" }), "bad-path", "outside the mod"],
  ["climbs out by backslash", plus({ name: "..\\x" }), "bad-path", "outside the mod"],
  ["has an absolute path", plus({ name: "/tmp/x" }), "bad-path", "outside the mod"],
  ["has an endless path", plus({ name: `${"a/".repeat(30_000)}x` }), "bad-path", "200 characters"],
  ["names a drive", plus({ name: "C:\\x" }), "bad-path", "outside the mod"],
  ["holds a link", plus({ name: "x", content: "..", mode: 0o120777 }), "link", "a link"],
  ["holds a path twice", plus({ name: "./main.json" }), "duplicate-path", "two files"],
  ["has paths that differ by case", plus({ name: "Art/x" }), "path-clash", '"Art/" and "art/"'],
  ["has a file and a folder of one name", plus({ name: "art" }), "path-clash", '"art" and "art/"'],
  [
    "has a name in a code page",
    plus({ name: Buffer.from("caf\x82", "latin1") }),
    "bad-path",
    "not in UTF-8",
  ],
  ["has a name that Windows reserves", plus({ name: "art/aux.png" }), "bad-path", '"aux.png"'],
  [
    "holds two mods",
    makeZip([{ name: "aa/mod.json" }, { name: "bb/mod.json" }]),
    "several-mods",
    '"aa/" and "bb/"',
  ],
  ["has no manifest", makeZip([{ name: "x" }]), "no-manifest", "no manifest"],
  ["misspells its manifest", makeZip([{ name: "aa/Mod.json" }]), "no-manifest", '"Mod.json"'],
])("a zip that %s is refused by its cause", (_, zip, code, words) => {
  const [error] = refusal(() => hashOf(zip));
  expect(error.code).toBe(code);
  expect(error.message).toContain(words);
});

test("a zip with changed bytes is refused cleanly, or is the same package", () => {
  const change = fc.tuple(fc.nat(clean.zip.length - 1), fc.nat(255));
  const property = fc.property(fc.array(change, { minLength: 1, maxLength: 3 }), (changes) => {
    const zip = clean.zip.slice();
    for (const [offset, byte] of changes) zip[offset] = byte;
    let hash = clean.hash;
    try {
      hash = hashOf(zip);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
    expect(hash).toBe(clean.hash);
  });
  fc.assert(property, { seed: 5, numRuns: 600, unbiased: true });
});
