import { describe, expect, test } from "vitest";
import { testEdits } from "./edit-cases.ts";
import { doc, edited, log, manifest, validate } from "./in-memory.ts";
import { SHOWCASE } from "./showcase.ts";

describe("components, fields and events", () => {
  const text = { type: "string", maxBytes: 256 };
  testEdits(SHOWCASE, "acme/spilt.json", [
    ["an enum lists its values", { "#/fields/a": { type: "enum" } }, "#/fields/a missing-key"],
    ["a string states its size", { "#/fields/a": { type: "string" } }, "#/fields/a missing-key"],
    [
      "a bool has no bounds",
      { "#/fields/a": { type: "bool", min: 0 } },
      "#/fields/a/min inapplicable-key",
    ],
    [
      "an int's bounds are whole",
      { "#/fields/a": { type: "int", min: 0.5 } },
      "#/fields/a/min invalid-value",
    ],
    [
      "a float's bounds fit a float",
      { "#/fields/a": { type: "float", min: 1e39 } },
      "#/fields/a/min invalid-value",
    ],
    [
      "bounds are in order",
      { "#/fields/a": { type: "int", min: 2, max: 1 } },
      "#/fields/a/min invalid-value",
    ],
    [
      "a default is a valid value",
      { "#/fields/where/default": [1, 2] },
      "#/fields/where/default invalid-value",
    ],
    [
      "an entity has no default",
      { "#/fields/a": { type: "entity", default: 1 } },
      "#/fields/a/default inapplicable-key",
    ],
    ["a record may take 1,024 bytes", { "#/fields": { a: text, b: text, c: text, d: text } }],
    [
      "and no more",
      { "#/fields": { a: text, b: text, c: text, d: text, e: { type: "bool" } } },
      "#/fields record-too-large",
    ],
    ["only core reserves names", { "#/reserved": true }, "#/reserved inapplicable-key"],
    [
      "a field's default is within bounds",
      { "acme/stink.json#/default": 2 },
      "acme/stink.json#/default invalid-value",
    ],
    [
      "a field's bounds are in order",
      { "acme/stink.json#/min": 2 },
      "acme/stink.json#/min invalid-value",
    ],
    [
      "a broken field is not blamed on its carriers",
      { "acme/litter.json#/fields/smell/values": undefined },
      "acme/litter.json#/fields/smell missing-key",
    ],
  ]);
});

describe("a system's manifest", () => {
  const neighbour = (more: object) => ({
    "nosy/mod.json": manifest("nosy", {
      depends: { acme: "*" },
      wasm: { caps: ["event.raise", "field.write"], fuelPerTick: 1, memMB: 1 },
    }),
    "nosy/s.json": doc("system", "nosy:system/s", {
      phase: "input",
      mode: "deterministic",
      ...more,
    }),
  });
  testEdits(SHOWCASE, "acme/rot.json", [
    ["cosmetic means post", { "#/mode": "cosmetic" }, "#/mode cosmetic-phase"],
    [
      "post means cosmetic",
      { "acme/buzz.json#/mode": "deterministic" },
      "acme/buzz.json#/mode cosmetic-phase",
    ],
    ["nothing reads what is cosmetic", { "#/reads/1": "acme:flies" }, "#/reads/1 cosmetic-read"],
    ["the calendar needs clock.read", { "#/reads/1": "calendar" }, "#/reads/1 missing-capability"],
    ["only post writes it", { "#/writes/1": "acme:flies" }, "#/writes/1 cosmetic-write"],
    [
      "post writes nothing else",
      { "acme/buzz.json#/writes/1": "transform" },
      "acme/buzz.json#/writes/1 cosmetic-write",
    ],
    [
      "post raises no events",
      { "acme/buzz.json#/eventsOut": ["acme:BinSpilt"] },
      "acme/buzz.json#/eventsOut cosmetic-write",
    ],
    [
      "names must be defined",
      { "#/reads/1": "acme:nothing", "#/fieldsRead/0": "nothing" },
      "#/reads/1 unknown-reference",
      "#/fieldsRead/0 unknown-reference",
    ],
    ["a name is listed once", { "#/reads/1": "transform" }, "#/reads/1 duplicate-item"],
    [
      "names in an absent optional mod are allowed",
      { "#/reads/1": "extra:a", "#/eventsIn/1": "extra:B", "#/after": ["extra:system/c"] },
    ],
    [
      "a query uses declared components",
      { "#/queries/Bins/with/2": "wet" },
      "#/queries/Bins/with/2 undeclared-component",
    ],
    [
      "a query can match",
      { "#/queries/Bins/without": ["transform"] },
      "#/queries/Bins/without/0 empty-query",
    ],
    ["order stays within a phase", { "#/before": ["acme:system/buzz"] }, "#/before/0 other-phase"],
    ["order has no cycle", { "#/after": ["acme:system/sniff"] }, "#/after/0 order-cycle"],
    [
      "nor one through before",
      { "acme/sniff.json#/before": ["acme:system/rot"] },
      "acme/sniff.json#/before/0 order-cycle",
    ],
    [
      "each cycle is reported",
      { "#/after": ["acme:system/rot"], "acme/buzz.json#/after": ["acme:system/buzz"] },
      "acme/buzz.json#/after/0 order-cycle",
      "#/after/0 order-cycle",
    ],
    [
      "a field that is read has a writer",
      { "#/fieldsWritten": [] },
      "acme/sniff.json#/fieldsRead/0 no-writer",
    ],
    [
      "unless others may add to it",
      { "#/fieldsWritten": [], "acme/stink.json#/contributions": { max: 1, rangeM: 1 } },
    ],
    [
      "an event that is heard is raised",
      { "#/eventsOut": [] },
      "acme/sniff.json#/eventsIn/0 no-writer",
    ],
    ["unless others may raise it", { "#/eventsOut": [], "acme/spilt.json#/open": true }],
    ["or it is an input or an output", { "#/eventsIn": ["OnLidOff", "Open", "OnTimer"] }],
    [
      "a misspelt list of writes is blamed alone",
      { "#/eventsOut": undefined, "#/eventOut": [] },
      "#/eventOut unknown-key",
    ],
    [
      "only its provider raises an event",
      neighbour({ eventsOut: ["acme:BinSpilt"] }),
      "nosy/s.json#/eventsOut/0 not-provider",
    ],
    [
      "anyone raises an open one",
      { ...neighbour({ eventsOut: ["acme:BinSpilt"] }), "acme/spilt.json#/open": true },
    ],
    [
      "only its provider writes a field",
      neighbour({ fieldsWritten: ["acme:stink"] }),
      "nosy/s.json#/fieldsWritten/0 not-provider (warning)",
    ],
    ["a core event must be claimed", { "#/eventsOut/1": "OnSunset" }, "#/eventsOut/1 not-provider"],
    [
      "and then may be raised",
      { "#/eventsOut/1": "OnSunset", "acme/mod.json#/provides": ["OnSunset"] },
    ],
    ["no mod raises Started", { "#/eventsOut/1": "Started" }, "#/eventsOut/1 not-provider"],
    [
      "a list that no capability serves is warned of",
      { "acme/mod.json#/wasm/caps/4": undefined },
      "#/eventsOut missing-capability (warning)",
    ],
    ["systems need code", { "acme/mod.json#/wasm": undefined }, "acme/mod.json# missing-key"],
  ]);

  test("a mod's own name written bare is answered with the full name", () => {
    expect(log(edited(SHOWCASE, { "acme/buzz.json#/writes/0": "flies" }))).toEqual([
      'acme/buzz.json:8:5 error: no component "flies". Did you mean "acme:flies"?',
    ]);
  });

  test("the summary says who writes what", () => {
    expect(
      validate(edited(SHOWCASE, { "acme/sniff.json#/writes": ["acme:litter"] })).writers,
    ).toEqual([
      { kind: "component", name: "acme:flies", systems: ["acme:system/buzz"] },
      { kind: "component", name: "acme:litter", systems: ["acme:system/rot", "acme:system/sniff"] },
      { kind: "field", name: "acme:stink", systems: ["acme:system/rot"] },
      { kind: "event", name: "acme:BinSpilt", systems: ["acme:system/rot"] },
    ]);
  });
});
