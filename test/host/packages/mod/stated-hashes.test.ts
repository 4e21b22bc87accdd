import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { codeMod, json, load, places, refusal, SMALLEST_MODULE, world } from "../sample-mods.ts";

const sha256 = (bytes) => `sha256:${createHash("sha256").update(bytes).digest("hex")}`;
const [TRUE_HASH, FALSE_HASH] = [sha256(SMALLEST_MODULE), sha256("other")];
const loading = (aa) => () => load(world(["aa"]), { aa });

test("a source that states its module's hash is held to it", () => {
  expect(loading(codeMod("aa", { hash: TRUE_HASH }))().warnings).toEqual([]);
  expect(places(refusal(loading(codeMod("aa", { hash: FALSE_HASH }))))).toEqual([
    "error hash-mismatch mods/aa/mod.json#/wasm/hash",
  ]);
});

test("a package without its module's hash is told so, and not that the module has changed", () => {
  const content = [{ path: "main.json", kind: "system", hash: sha256(codeMod("aa")["main.json"]) }];
  expect(places(refusal(loading(codeMod("aa", {}, { content }))))).toEqual([
    "error missing-key mods/aa/mod.json#/wasm",
  ]);
});

test("a mission's script is held to its hash", () => {
  const withScript = (hash) => ({
    ...codeMod("aa"),
    "text.json": json({ format: 1, kind: "strings", id: "aa:strings/en", entries: { go: "Go" } }),
    "job.json": json({
      format: 1,
      kind: "mission",
      id: "aa:mission/job",
      type: "rails",
      placement: "private_only",
      players: [1, 1],
      leases: [],
      layer: [
        {
          op: "place",
          iid: "aa:mission/job#it",
          class: "core:logic/relay",
          at: { world: [0, 0, 0] },
        },
      ],
      objectives: [
        {
          id: "go",
          text: "aa:strings/en/go",
          done: { on: { target: "aa:mission/job#it", output: "OnTrigger" } },
        },
      ],
      script: { system: "aa:system/main", module: "code.wasm", hash, caps: [] },
      state: { fields: {} },
    }),
  });
  expect(loading(withScript(TRUE_HASH))().warnings).toEqual([]);
  expect(places(refusal(loading(withScript(FALSE_HASH))))).toEqual([
    "error hash-mismatch mods/aa/job.json#/script/hash",
  ]);
});
