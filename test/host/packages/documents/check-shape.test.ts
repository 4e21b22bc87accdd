import { expect, test } from "vitest";
import { checkShape } from "../../../../host/packages/documents/check-shape.ts";
import { didYouMean } from "../../../../host/packages/documents/nearest.ts";
import { parseDocument } from "../../../../host/packages/documents/parse.ts";
import { manifest, WORLD } from "../validate/in-memory.ts";
import { HASH } from "../validate/showcase.ts";

function messages(value: unknown, kind: string): string[] {
  const { parsed } = parseDocument("a.json", Buffer.from(JSON.stringify(value)));
  const { document, diagnostics } = checkShape(parsed, kind);
  expect(document === undefined).toBe(diagnostics.length > 0);
  return diagnostics.map(({ message }) => message);
}

test.each([
  [
    { title: undefined },
    'the document has no "title". Add it, as text in double quotes. (Shown to players.)',
  ],
  [
    { role: undefined },
    'the document has no "role". Add it, as "always" or "gamemode". (A gamemode is active only while it is played.)',
  ],
  [
    { settings: { speed: { type: "float" } } },
    '"speed" has no "default". Add it, as true, false, a number or text of at most 1,024 characters. (Its value unless the world sets one.)',
  ],
  [{ license: undefined, licence: "MIT" }, 'unknown key "licence". Did you mean "license"?'],
  [{ version: "1.0" }, '"version" must be a version like "1.0.0", not "1.0".'],
  [{ authors: "me" }, '"authors" must be a list in [ ], not "me".'],
  [{ role: "alway" }, '"role" must be "always" or "gamemode", not "alway". Did you mean "always"?'],
  [{ depends: ["lib"] }, '"depends" must be an object in { }, not a list of 1.'],
  [
    { depends: { Lib: "*" } },
    'the key "Lib" must be a mod id of 2 to 32 lower-case letters, digits or "_".',
  ],
  [{ descriptors: { fear: 4 } }, '"fear" must be a whole number from 0 to 3, not 4.'],
  [{ format: "1" }, '"format" must be 1, not "1". Remove the quotes.'],
  [
    { format: 2 },
    "this mod has format 2, but this version of Modyard reads only format 1. Update Modyard.",
  ],
  [{ kind: "world" }, 'this file\'s kind is "world", but a "mod" is needed here.'],
  [{ role: "\u001b[2J\u202e" }, '"role" must be "always" or "gamemode", not "\\u001b[2J\\u202e".'],
])("a manifest with %j gets one message", (change, message) => {
  expect(messages(manifest("acme", change), "mod")).toEqual([message]);
});

test.each([
  [
    { preset: "rules16" },
    '"preset" must be "rules12" or "rules18", not "rules16". Did you mean "rules12"?',
  ],
  ["rules12", '"rules" must be an object like {"preset": "rules12"}, not "rules12".'],
  [{ prest: "rules12" }, 'unknown key "prest". Did you mean "preset"?'],
  [
    {},
    '"rules" has no "preset". Add it, as "rules12" or "rules18". (A published rule set, named by age.)',
  ],
])("the rules %j get the message of one branch", (rules, message) => {
  expect(messages({ ...WORLD, components: { rules } }, "world")).toEqual([message]);
});

test("a document is an object", () => {
  expect(messages(null, "world")).toEqual(["the document must be an object in { }, not null."]);
});

test("a very long value is refused, and quoted in part", () => {
  const [message] = messages({ ...WORLD, base: `core:world/${"a-".repeat(4_000_000)}` }, "world");
  expect(message).toMatch(/\.\.\.\. The limit is 128 characters\.$/);
  expect(message.length).toBeLessThan(400);
});

const alias = { old: "A", new: [], why: "demolished", build: HASH, at: "2026" };
const approval = { hash: HASH, id: "acme:wear/cap", state: "approved", at: "2026" };
const listHeader = { hub: `ed25519:${"0".repeat(64)}`, sequence: 1, issued: "2026", rotations: [] };

test.each([
  ["reg-alias", { base: "core:world/flat", entries: [alias] }, "entries"],
  ["quarantine", { build: HASH, items: [{ source: "a.json", key: "A", reason: "gone" }] }, "build"],
  ["approvals", { ...listHeader, items: [approval], sig: "0".repeat(128) }, "sig"],
])("a %s file is checked too", (kind, rest, needed) => {
  expect(messages({ format: 1, kind, ...rest }, kind)).toEqual([]);
  expect(messages({ format: 1, kind, ...rest, [needed]: undefined }, kind)).toEqual([
    expect.stringContaining(`the document has no "${needed}". Add it, as `),
  ]);
});

test.each([
  ["stel", ["stone", "steel"], "steel"],
  ["prats", ["parts"], "parts"],
  ["ｃｌａｓｓ", ["class"], "class"],
  ["MEMMB", ["memMB"], "memMB"],
  ["density", ["densityKgM3"], "densityKgM3"],
  ["gull", ["gulls:gull"], "gulls:gull"],
  ["abcdefghi", ["abcdefxyz", "abcdefghx"], "abcdefghx"],
  ["acme:prop/car", ["acme:prop/bin"], undefined],
  ["wheel", [], undefined],
])("%s among %j suggests %s", (word, known, meant) => {
  expect(didYouMean(word, known)).toBe(meant ? ` Did you mean "${meant}"?` : "");
});
