import { createHash } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { packStored, unpackStored } from "../../../../host/runtime/stored/container.ts";
import { decodeData, encodeData } from "../../../../host/runtime/stored/section-data.ts";
import { InputError } from "../../../../kernel/formats/diagnostic.ts";
import { FORMAT } from "../../../../kernel/formats/kinds.ts";
import { DOCUMENT_MIGRATIONS, upgradeDocument } from "../../../../kernel/formats/migrations.ts";

const bytesOf = (text: string) => new TextEncoder().encode(text);
const DIARY = { kind: "diary", migrations: [], maxBytes: 100_000 };
const SECTIONS = new Map([
  ["monday", bytesOf("rain ".repeat(40))],
  ["tuesday", new Uint8Array()],
]);
const FILE = packStored(DIARY, SECTIONS);
const unpack = (bytes: Uint8Array, kind = DIARY) => unpackStored(kind, bytes, "my.diary");

/** The layout as docs/saves.md gives it, written with Node's own zlib and SHA-256. */
function handMade(header: object, ...parts: Uint8Array[]) {
  const json = bytesOf(JSON.stringify(header));
  const length = new Uint8Array(Uint32Array.of(json.length).buffer);
  const body = Buffer.concat([bytesOf("MODYARD\n"), length, json, ...parts]);
  return Buffer.concat([body, createHash("sha256").update(body).digest()]);
}

describe("the container", () => {
  test("has the layout that the manual gives", () => {
    const end = 12 + Buffer.from(FILE).readUInt32LE(8);
    const header = JSON.parse(new TextDecoder().decode(FILE.subarray(12, end)));
    expect(header).toMatchObject({ kind: "diary", format: 1 });
    const [[name, size, deflated]] = header.sections;
    expect([name, size]).toEqual(["monday", 200]);
    expect(inflateRawSync(FILE.subarray(end, end + deflated)).toString()).toBe("rain ".repeat(40));
    expect(handMade(header, FILE.subarray(end, -32))).toEqual(Buffer.from(FILE));
    expect(unpack(FILE)).toEqual(SECTIONS);
  });

  test("refuses a file that is cut short anywhere, or has any one byte changed or added", () => {
    for (let length = 1; length < FILE.length; length++) {
      expect(() => unpack(FILE.subarray(0, length))).toThrow(
        "this diary is damaged: it is cut short",
      );
      expect(() => unpack(FILE.with(length, FILE[length] ^ 1))).toThrow(InputError);
    }
    expect(() => unpack(Buffer.concat([FILE, bytesOf("\n")]))).toThrow(
      "does not match its checksum",
    );
  });

  const zeros = deflateRawSync(new Uint8Array(2_000_000));
  const diary = (...sections) => ({ kind: "diary", format: 1, sections });
  test.each([
    [new Uint8Array(), "my.diary:1:1 error: this diary is damaged: the file is empty."],
    [bytesOf('{"format": 1}'), "this is not a Modyard diary."],
    [
      Buffer.from(Buffer.from(FILE).toString("latin1").replace("\n", "\r\n"), "latin1"),
      "its line ends",
    ],
    [
      handMade({ ...diary(), kind: "save" }),
      'this file\'s kind is "save", but a "diary" is needed',
    ],
    [
      handMade({ kind: "diary", format: 2, pages: 1 }),
      "has format 2, but this version of Modyard reads only format 1",
    ],
    [handMade(diary(["a", -1, 0])), "/header/sections/0/1 must be a whole number"],
    [
      handMade(diary(["a", 2_000_000, zeros.length]), zeros),
      "holds 2,000,000 bytes, and the limit is 100,000",
    ],
    [handMade(diary(["a", 10, zeros.length]), zeros), 'its section "a" does not unpack'],
  ])("names what is wrong with file %#", (bytes, message) => {
    expect(() => unpack(bytes)).toThrow(message);
  });

  test("writes nothing that it would refuse to read", () => {
    expect(() => packStored(DIARY, new Map([["a", new Uint8Array(100_001)]]))).toThrow(
      "the limit is 100,000",
    );
  });

  test("takes an old file through each later migration in turn", () => {
    const adding = (name: string) => (older) => new Map([...older, [name, bytesOf("")]]);
    const [second, third] = [1, 2].map((count) => {
      return { ...DIARY, migrations: [adding("to 2"), adding("to 3")].slice(0, count) };
    });
    expect([...unpack(FILE, third).keys()]).toEqual(["monday", "tuesday", "to 2", "to 3"]);
    expect([...unpack(packStored(second, new Map()), third).keys()]).toEqual(["to 3"]);
    expect(() => unpack(packStored(third, new Map()), second)).toThrow("reads formats 1 to 2");
  });
});

describe("a section's data", () => {
  const decode = (bytes: Uint8Array) => decodeData(bytes, { file: "my.diary", section: "monday" });

  test("comes back as it was, with its keys in order", () => {
    const key = fc.oneof(fc.string(), fc.constantFrom("$u8", "$$", "$", "__proto__", "$map"));
    const leaves = [
      fc.double(),
      fc.string({ unit: "binary" }),
      fc.constantFrom(null, true),
      fc.uint8Array(),
      fc.float32Array({ noNaN: true }),
    ];
    const data = fc.anything({ key, values: leaves, withMap: true });
    const property = fc.property(data, (value) => {
      const bytes = encodeData({ value, unset: undefined });
      expect(decode(bytes)).toEqual({ value });
      expect(encodeData(decode(bytes))).toEqual(bytes);
    });
    fc.assert(property, { seed: 5, numRuns: 60 });
  });

  const section = (json: string) =>
    Buffer.concat([new Uint8Array(Uint32Array.of(json.length).buffer), bytesOf(json)]);
  test.each([
    '{"$u8":4000000000}',
    '{"$u8":-1}',
    '{"$f32":0.5}',
    '{"$map":3}',
    '{"$new":1}',
    "[",
    `${"[".repeat(5000)}${"]".repeat(5000)}`,
  ])("is refused if it is crafted as in case %#", (json) =>
    expect(() => decode(section(json))).toThrow(/^my.diary:1:1 error: \/monday must be/),
  );
});

test("worlds, locks, manifests and documents have a migration to the current format from each before", () => {
  expect(DOCUMENT_MIGRATIONS).toHaveLength(FORMAT - 1);
  const steps = [2, 3].map((to) => (older) => ({ ...older, been: [...older.been, to] }));
  const upgraded = (format: unknown) => upgradeDocument({ kind: "lock", format, been: [] }, steps);
  expect(upgraded(1)).toEqual({ kind: "lock", format: 3, been: [2, 3] });
  expect(upgraded(2)).toEqual({ kind: "lock", format: 3, been: [3] });
  for (const format of [3, 4, 0, 1.5, "1"])
    expect(upgraded(format)).toMatchObject({ format, been: [] });
});
