import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_DOCUMENT_BYTES, parseDocument } from "../../../../host/packages/documents/parse.ts";
import { formatDiagnostic } from "../../../../kernel/formats/diagnostic.ts";

function parse(content: string | Uint8Array) {
  return parseDocument("a.json", typeof content === "string" ? Buffer.from(content) : content);
}

function log(content: string | Uint8Array): string[] {
  return parse(content).diagnostics.map(formatDiagnostic);
}

const CLEAN = '{\n  "a/b": [1,\n    {"c": "é"}]\n}\n';

test.each([
  ["as written", CLEAN],
  ["with a byte-order mark", `\ufeff${CLEAN}`],
  ["with CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["with CR", CLEAN.replaceAll("\n", "\r")],
])("a file %s has the same value and positions", (_, text) => {
  const { parsed, diagnostics } = parse(text);
  expect(diagnostics).toEqual([]);
  expect(parsed.value).toEqual({ "a/b": [1, { c: "é" }] });
  expect(parsed.at("")).toEqual({ line: 1, column: 1 });
  expect(parsed.at("/a~1b/1/c")).toEqual({ line: 3, column: 11 });
  expect(parsed.at("/a~1b/1/absent/0")).toEqual({ line: 3, column: 5 });
});

test.each([
  ["UTF-16 from PowerShell", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
  ["UTF-16 with no mark", Buffer.from('{"a": 1}', "utf16le")],
  ["big-endian UTF-16", Buffer.from('{"a": 1}', "utf16le").swap16()],
  ["Windows-1252", Buffer.from(CLEAN, "latin1")],
])("%s is refused, naming the encoding", (_, bytes) => {
  expect(parse(bytes).diagnostics).toMatchObject([
    { code: "not-utf8", message: expect.stringContaining("Save it as UTF-8") },
  ]);
});

test.each([
  ["", "1:1", "the file is empty"],
  ['{"a": [1', "1:9", "the file ends before the document does"],
  ["{“a”: 1}", "1:2", "curly quote"],
  ['{"a": “b”}', "1:7", "curly quote"],
  ['{"a”: 1}', "1:2", "curly quote"],
  ["{a: 1}", "1:2", "Keys and text go in double quotes"],
  ['{"a": True}', "1:7", "in lower case"],
  ['{"a": NaN}', "1:7", "no NaN or Infinity"],
  ["```json\n{}\n```", "1:1", "Markdown code fence"],
  ['{"a": .5}', "1:7", "not a JSON number"],
  ['{"a": 007}', "1:8", "cannot start with 0"],
  ['{"a": 1e999}', "1:7", "too large"],
  ['{"a":\u00a01}', "1:6", "invisible character (U+00A0)"],
  ['{"a": 1\n "b": 2}', "2:2", "a comma is missing"],
  ['{"a": "mesh\\car.glb"}', "1:7", "stray backslash"],
  ['{"a": "b\n}', "1:7", "no closing quote"],
  ['{"a": 1} {"a": 2}', "1:10", "A file holds one document"],
  ['{\n<<<<<<< HEAD\n"a": 1}', "2:1", "merge conflict"],
])("%j is refused at %s: %s", (text, position, cause) => {
  expect(parse(text).parsed).toBeUndefined();
  expect(log(text)).toEqual([expect.stringContaining(cause)]);
  expect(log(text)[0]).toContain(`a.json:${position} `);
});

test("comments, trailing commas and repeated keys are all reported, and the value is still read", () => {
  const text = '{ // hello\n"a": [{"b": 1, "b": 2},], /* c */ "d": {},\n}';
  expect(parse(text).parsed.value).toEqual({ a: [{ b: 2 }], d: {} });
  expect(log(text)).toEqual([
    'a.json:1:3 error: JSON has no comments. Remove this one, or move it to a "description".',
    'a.json:2:16 error: the key "b" appears twice in this object. Keep one.',
    "a.json:2:23 error: JSON allows no comma after the last item. Remove it.",
    'a.json:2:27 error: JSON has no comments. Remove this one, or move it to a "description".',
    "a.json:2:42 error: JSON allows no comma after the last item. Remove it.",
  ]);
  expect(parse(text).diagnostics[1].pointer).toBe("/a/0/b");
});

test("__proto__ is an ordinary key", () => {
  const { value } = parse('{"__proto__": {"kind": "class"}}').parsed;
  expect(Object.keys(value)).toEqual(["__proto__"]);
  expect(value.kind).toBeUndefined();
});

test("values may nest 64 deep and no deeper", () => {
  const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);
  expect(log(nested(64))).toEqual([]);
  expect(parse(nested(65)).diagnostics).toMatchObject([{ code: "document-too-deep", column: 65 }]);
  expect(parse("[".repeat(1_000_000)).diagnostics).toMatchObject([{ code: "document-too-deep" }]);
});

test("a file may hold 16 MB and a million values, and no more", () => {
  const zeros = (count: number) => JSON.stringify(Array(count).fill(0));
  expect(log(zeros(999_999))).toEqual([]);
  expect(parse(zeros(1_000_000)).diagnostics).toMatchObject([{ code: "document-too-large" }]);
  expect(log(new Uint8Array(MAX_DOCUMENT_BYTES + 1))).toEqual([
    "a.json:1:1 error: the file is larger than 16 MB. Split it.",
  ]);
});

test("-0 is read as 0", () => {
  expect(parse("[-0, -0.0, -1e-999]").parsed.value).toEqual([0, 0, 0]);
});

test("whatever else is read with no diagnostic is what JSON.parse reads", () => {
  const pieces = fc.constantFrom(
    "",
    ",",
    "{",
    "]",
    '"',
    "\\",
    "0",
    "-",
    "e",
    ".",
    "\v",
    "\f",
    "\u2028",
    "\ufeff",
    "/",
    " ",
  );
  const property = fc.property(fc.json(), fc.nat(), pieces, (json, where, piece) => {
    const cut = 1 + (where % json.length);
    const text = (json.slice(0, cut) + piece + json.slice(cut)).toWellFormed();
    const { parsed, diagnostics } = parse(text);
    if (piece === "") expect(diagnostics).toEqual([]);
    if (diagnostics.length === 0) expect(parsed.value).toEqual(JSON.parse(text));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
