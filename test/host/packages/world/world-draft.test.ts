import { expect, test } from "vitest";
import { WorldDraft } from "../../../../host/packages/world/world-draft.ts";
import { world } from "../sample-mods.ts";

const draftOf = (text) => new WorldDraft("world.json", Buffer.from(text));

const STYLES = {
  "one line": (value) => JSON.stringify(value),
  "two spaces": (value) => `${JSON.stringify(value, null, 2)}\n`,
  "tabs, CRLF and a byte-order mark": (value) =>
    `\ufeff${JSON.stringify(value, null, "\t").replaceAll("\n", "\r\n")}`,
};

test.each(Object.entries(STYLES))(
  "with %s, a mod is listed and unlisted in that style",
  (_, style) => {
    const draft = draftOf(style(world(["aa", "bb"])));
    draft.list("cc@^1");
    expect(draft.text).toBe(style(world(["aa", "bb", "cc@^1"])));
    draft.unlist("aa");
    expect(draft.text).toBe(style(world(["bb", "cc@^1"])));
    draft.unlist("cc");
    draft.unlist("bb");
    expect(draft.text).toBe(style(world([])));
  },
);

test.each(Object.entries(STYLES))("with %s, forgetting a mod undoes granting to it", (_, style) => {
  const text = style(world(["aa"]));
  const draft = draftOf(text);
  draft.grant("__proto__", "session.host");
  draft.grant("__proto__", "player.manage");
  draft.grant("aa", "session.host");
  expect(Object.entries(draft.world.value.grants)).toEqual([
    ["__proto__", ["session.host", "player.manage"]],
    ["aa", ["session.host"]],
  ]);
  expect([draft.forget("__proto__"), draft.forget("aa")]).toEqual([["grants"], ["grants"]]);
  expect(draft.text).toBe(text);
});

test("a list on one line stays on it, and a new range replaces the old", () => {
  const text = (mods, more = "") =>
    `{\n  "format": 1,   "kind": "world", "base": "core:world/flat",\n  "mods": [${mods}],\n  "components": { "rules": { "preset": "rules12" } }${more}\n}\n`;
  const draft = draftOf(text('"aa@^1"'));
  draft.list("aa");
  draft.list("bb");
  expect(draft.text).toBe(text('"aa@^1", "bb"'));
  draft.list("aa@^2");
  draft.grant("bb", "session.host");
  expect(draft.text).toBe(text('"aa@^2", "bb"', ',\n  "grants": { "bb": ["session.host"] }'));
});

test("forgetting a world's gamemode drops that key, and forgetting another mod does not", () => {
  const draft = draftOf(JSON.stringify(world(["aa", "bb"], { gamemode: "aa" })));
  expect([draft.forget("bb"), draft.forget("aa")]).toEqual([[], ["gamemode"]]);
  expect(draft.text).toBe(JSON.stringify(world(["aa", "bb"])));
});
