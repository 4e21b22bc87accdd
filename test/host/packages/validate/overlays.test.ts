import { describe, expect, test } from "vitest";
import { testEdits } from "./edit-cases.ts";
import { edited, log, manifest, validate } from "./in-memory.ts";
import { HASH, LAMP, overlay, place, SHOWCASE, template, YARD } from "./showcase.ts";

const [BIN, TIMER, COUNT, VAN, , WELD, LINK, MODIFY, REMOVE, BUILDING, TERRAIN, NEXT, LAST] =
  Array.from({ length: 13 }, (_, n) => `#/entries/${n}`);

describe("placements", () => {
  const build = `${VAN}/kv/build`;
  testEdits(SHOWCASE, "acme/yard.json", [
    ["an overlay may name its author and mod", { "#/author": "a", "#/mod": "acme" }],
    ["but not another mod", { "#/mod": "burg" }, "#/mod foreign-id"],
    ["a mod ships only the overlay layer", { "#/layer": "canonical" }, "#/layer wrong-layer"],
    ["a misspelt op is blamed alone", { [`${BIN}/op`]: "plaec" }, `${BIN}/op invalid-value`],
    [
      "an instance id starts with its overlay's id",
      { [`${BIN}/iid`]: "acme:overlay/other#bin" },
      `${BIN}/iid foreign-id`,
    ],
    [
      "instance ids are unique",
      { [NEXT]: place(`${YARD}#glue`, "acme:prop/bin") },
      `${NEXT}/iid duplicate-id`,
    ],
    [
      "an unknown class is blamed alone",
      { [`${BIN}/class`]: "acme:prop/box" },
      `${BIN}/class unknown-reference`,
    ],
    [
      "an abstract class is not placed",
      { [NEXT]: place(`${YARD}#x`, "core:entity") },
      `${NEXT}/class abstract-class`,
    ],
    [
      "a bad location hides no other mistake",
      { [`${BIN}/at/offset`]: [1], [`${BIN}/variant`]: "blue" },
      `${BIN}/at/offset invalid-value`,
      `${BIN}/variant unknown-variant`,
    ],
    ["an offset needs an anchor", { [`${BIN}/at/reg`]: undefined }, `${BIN}/at missing-key`],
    [
      "a position lies in the world",
      { [`${VAN}/at/world/0`]: 100_001 },
      `${VAN}/at/world/0 invalid-value`,
    ],
    ["an anchor may be a retired id", { [`${BIN}/at/reg`]: "B0" }],
    [
      "an unknown anchor is warned of",
      { [`${BIN}/at/reg`]: "B2" },
      `${BIN}/at/reg unknown-anchor (warning)`,
    ],
    [
      "only a mission has parameters",
      { [`${BIN}/at/reg`]: template("site") },
      `${BIN}/at/reg bad-template`,
    ],
    [
      "kv names keyvalues",
      { [`${BIN}/kv/constructor`]: 1 },
      `${BIN}/kv/constructor unknown-keyvalue`,
    ],
    [
      "a counter's bounds run from low to high",
      { [`${COUNT}/kv`]: { min: 5, max: 1 } },
      `${COUNT}/kv/min invalid-value`,
    ],
    ["kv lies within bounds", { [`${BIN}/kv/litres`]: 1101 }, `${BIN}/kv/litres invalid-value`],
    [
      "a timer fires at most ten times a second",
      { [`${TIMER}/kv/interval`]: 0.09 },
      `${TIMER}/kv/interval invalid-value`,
    ],
    ["at random too", { [`${TIMER}/kv/random`]: [0, 1] }, `${TIMER}/kv/random/0 invalid-value`],
    [
      "a list has its stated length",
      { [`${TIMER}/kv/random`]: [1] },
      `${TIMER}/kv/random invalid-value`,
    ],
    ["ttl needs a time", { [`${BIN}/reset/ttlS`]: undefined }, `${BIN}/reset missing-key`],
    [
      "other modes take none",
      { [`${BIN}/reset/mode`]: "never" },
      `${BIN}/reset/ttlS inapplicable-key`,
    ],
    ["a parent exists", { [`${COUNT}/parent`]: `${YARD}#box` }, `${COUNT}/parent unknown-instance`],
    [
      "a parent is not a weld",
      { [`${COUNT}/parent`]: `${YARD}#glue` },
      `${COUNT}/parent not-a-placement`,
    ],
    ["parents form no cycle", { [`${BIN}/parent`]: `${YARD}#count` }, `${BIN}/parent parent-cycle`],
    ["only a vehicle has a build", { [`${BIN}/kv/build`]: {} }, `${BIN}/kv/build inapplicable-key`],
    [
      "a build names slots",
      { [`${build}/slots/roof`]: "acme:vpart/turbo" },
      `${build}/slots/roof unknown-slot`,
    ],
    [
      "an upgrade shares a tag with its slot",
      { "acme/turbo.json#/components/vpart/fits": ["diesel"] },
      `${build}/slots/engine does-not-fit`,
    ],
    ["a tune names a stat", { [`${build}/tune/mass`]: 1 }, `${build}/tune/mass unknown-tune`],
    [
      "a tune out of range is clamped",
      { [`${build}/tune/gearbox.final`]: 9 },
      `${build}/tune/gearbox.final tune-clamped (warning)`,
    ],
    ["a mod may place up to its limit", { "world.json#/limits": { acme: { placements: 11 } } }],
    [
      "and no more",
      { "world.json#/limits": { acme: { placements: 10 } } },
      `${TERRAIN} too-many-placements`,
    ],
  ]);
});

describe("changes", () => {
  const bin = `${YARD}#bin`;
  testEdits(SHOWCASE, "acme/yard.json", [
    ["a weld names a part", { [`${WELD}/partA`]: "rim" }, `${WELD}/partA unknown-part`],
    ["a weld holds things with parts", { [`${WELD}/b`]: `${YARD}#timer` }, `${WELD}/b cannot-join`],
    ["a weld holds two things", { [`${WELD}/b`]: bin }, `${WELD}/b cannot-join`],
    ["a link names a port", { [`${LINK}/portB`]: "usb" }, `${LINK}/portB unknown-port`],
    ["a link joins things with power", { [`${LINK}/a`]: bin }, `${LINK}/a cannot-join`],
    ["a weld can be removed", { [NEXT]: { op: "remove", target: `${YARD}#glue` } }],
    [
      "but not modified",
      { [NEXT]: { op: "modify", target: `${YARD}#glue` } },
      `${NEXT}/target not-a-placement`,
    ],
    [
      "a target exists",
      { [`${MODIFY}/target`]: "burg:overlay/street#pump" },
      `${MODIFY}/target unknown-instance`,
    ],
    [
      "a generated one may be gone",
      { [`${REMOVE}/target`]: "gen#B9.lamp.1" },
      `${REMOVE}/target unknown-anchor (warning)`,
    ],
    [
      "a target is placed first",
      {
        [NEXT]: { op: "remove", target: `${YARD}#x` },
        [LAST]: place(`${YARD}#x`, "acme:prop/bin"),
      },
      `${NEXT}/target not-yet-placed`,
    ],
    [
      "new values are checked against the target's class",
      { [`${MODIFY}/set/kv/tilt`]: 2 },
      `${MODIFY}/set/kv/tilt invalid-value`,
    ],
    ["an id cannot be modified", { [`${MODIFY}/set/iid`]: bin }, `${MODIFY}/set/iid retired-key`],
    [
      "an owner may rewire",
      { [NEXT]: { op: "modify", target: bin, set: { name: "tub", conns: [] }, unset: ["parent"] } },
    ],
    ["another mod may not", { [`${MODIFY}/set/conns`]: [] }, `${MODIFY}/set/conns owner-only`],
    [
      "nor change the class",
      { [`${MODIFY}/set/class`]: "acme:prop/bin" },
      `${MODIFY}/set/class owner-only`,
    ],
    ["nor clear the name", { [`${MODIFY}/unset/0`]: "name" }, `${MODIFY}/unset/0 owner-only`],
    [
      "a facade names faces",
      { [`${BUILDING}/facade/B1-W9`]: HASH },
      `${BUILDING}/facade/B1-W9 unknown-anchor (warning)`,
    ],
    [
      "a stamp has an area",
      { [`${TERRAIN}/stamp/bbox`]: [8, 0, 0, 8] },
      `${TERRAIN}/stamp/bbox invalid-value`,
    ],
    [
      "a wildcard touches all of an overlay",
      { "acme/mod.json#/touches/0": "burg:overlay/street#*" },
    ],
    [
      "every change to what is not the mod's is in touches",
      { "acme/mod.json#/touches": [], [NEXT]: { op: "modify", target: "B1" }, [`${WELD}/b`]: LAMP },
      `${WELD}/b undeclared-touch`,
      `${LINK}/b undeclared-touch`,
      `${MODIFY}/target undeclared-touch`,
      `${REMOVE}/target undeclared-touch`,
      `${BUILDING}/reg undeclared-touch`,
      `${TERRAIN}/op undeclared-touch`,
      `${NEXT}/target undeclared-touch`,
    ],
  ]);
});

describe("conflicts", () => {
  const rival = (touches: string[]) => ({ "zed/mod.json": manifest("zed", { touches }) });

  test("two mods that touch one instance are both named, with the winner", () => {
    const files = edited(SHOWCASE, rival([LAMP]));
    expect(log(files)).toEqual([
      `zed/mod.json:14:5 warning: "acme" and "zed" both touch "${LAMP}". "zed" wins, because it loads later. Use "loadAfter" to change that.`,
    ]);
    expect(validate(files).conflicts).toEqual([
      { key: LAMP, mods: ["acme", "zed"], winner: "zed" },
    ]);
  });

  test("a wildcard conflicts with what it covers", () => {
    const { conflicts } = validate(edited(SHOWCASE, rival(["burg:overlay/street#*", "B1-W1"])));
    expect(conflicts).toEqual([{ key: LAMP, mods: ["acme", "zed"], winner: "zed" }]);
  });

  test("a mod that removes the instance wins, though it loads first", () => {
    const { conflicts } = validate(edited(SHOWCASE, rival(["gen#B1.lamp.1"])));
    expect(conflicts).toEqual([{ key: "gen#B1.lamp.1", mods: ["acme", "zed"], winner: "acme" }]);
  });
});

describe("connections", () => {
  const wire = `${BIN}/conns/0`;
  const add = `${TIMER}/conns/0`;
  const conn = (output: string, target: string, input: string, more = {}) => ({
    output,
    target,
    input,
    ...more,
  });
  const speak = (param: string) => ({
    [NEXT]: place(`${YARD}#voice`, "core:logic/speaker", {
      conns: [conn("OnUser1", "!self", "PlayVoice", { param })],
    }),
  });
  testEdits(SHOWCASE, "acme/yard.json", [
    ["the output exists", { [`${wire}/output`]: "OnBrokn" }, `${wire}/output unknown-output`],
    ["a joint's output counts", { [`${wire}/output`]: "OnLidOff" }],
    ["so do a component's ports", { [wire]: conn("OnFull", "!self", "Empty") }],
    [
      "the input exists on a wildcard's match",
      { [`${wire}/input`]: "Open" },
      `${wire}/input unknown-input`,
    ],
    ["one match with the input is enough", { [wire]: conn("OnBroken", "*", "Open") }],
    [
      "the input exists on an instance",
      { [`${add}/input`]: "Multiply" },
      `${add}/input unknown-input`,
    ],
    ["the input exists on itself", { [`${wire}/target`]: "!self" }, `${wire}/input unknown-input`],
    [
      "a named instance exists",
      { [`${add}/target`]: `${YARD}#tally` },
      `${add}/target unknown-instance`,
    ],
    [
      "a name that matches nothing is warned of",
      { [`${wire}/target`]: "siren*" },
      `${wire}/target dangling-target (warning)`,
    ],
    [
      "another mod's names are out of sight",
      { [wire]: conn("OnBroken", "lamp", "Kill") },
      `${wire}/target dangling-target (warning)`,
    ],
    [
      "a name given by a later entry counts",
      {
        [`${wire}/target`]: "late",
        [NEXT]: { op: "modify", target: `${YARD}#timer`, set: { name: "late" } },
      },
    ],
    [
      "another mod's instance is out of scope, even if touched",
      { [wire]: conn("OnBroken", LAMP, "Kill") },
      `${wire}/target out-of-scope`,
    ],
    [
      "a target's keyword is a known one",
      { [`${wire}/target`]: "!owner" },
      `${wire}/target invalid-value`,
    ],
    ["the activator takes public inputs", { [wire]: conn("OnBroken", "!activator", "Open") }],
    [
      "and no others",
      { [wire]: conn("OnBroken", "!player", "Kill") },
      `${wire}/input not-public (warning)`,
    ],
    ["a parameter has the input's type", { [`${add}/param`]: "1" }, `${add}/param invalid-value`],
    [
      "an input that takes a value gets one",
      { [`${add}/param`]: undefined },
      `${add}/input param-type`,
    ],
    ["an output's value may be passed on", { [wire]: conn("OnFull", `${YARD}#count`, "Add") }],
    [
      "if it has the right type",
      { [wire]: conn("OnOpen", `${YARD}#count`, "Add") },
      `${wire}/input param-type`,
    ],
    [
      "a needless parameter is warned of",
      { [`${wire}/param`]: 1 },
      `${wire}/param unused-param (warning)`,
    ],
    [
      "a number passes as text",
      {
        [NEXT]: place(`${YARD}#pick`, "core:logic/case", {
          conns: [conn("OnUser1", "!self", "InValue", { param: 2 })],
        }),
      },
    ],
    [
      "a connection may be added",
      { [wire]: conn("OnOpen", "!self", "AddOutput", { param: "OnUser1 !self:Kill::0:1" }) },
    ],
    [
      "and is warned of if it is misspelt",
      { [wire]: conn("OnOpen", "!self", "AddOutput", { param: "OnUser1 !self Kill" }) },
      `${wire}/param bad-add-output (warning)`,
    ],
    ["a speaker plays a line", speak("acme:line/wet")],
    ["and not a sound", speak("acme:sound/thud"), `${NEXT}/conns/0/param wrong-kind`],
    ["nor free text", speak("Why aye"), `${NEXT}/conns/0/param invalid-value`],
    ["a delay is not negative", { [`${wire}/delay`]: -1 }, `${wire}/delay invalid-value`],
    ["times is not zero", { [`${wire}/times`]: 0 }, `${wire}/times invalid-value`],
  ]);

  const relay = (name: string, ...conns: object[]) =>
    place(`${YARD}#${name}`, "core:logic/relay", { name, conns });
  const trigger = (target: string, more = {}) => conn("OnTrigger", target, "Trigger", more);
  testEdits(SHOWCASE, "acme/yard.json", [
    [
      "a relay wired to itself twice is warned of once",
      { [NEXT]: relay("a", trigger("!self"), trigger("!self")) },
      `${NEXT}/conns/0 zero-delay-loop (warning)`,
    ],
    [
      "so is a loop through a wildcard",
      { [NEXT]: relay("ping", trigger("po*")), [LAST]: relay("pong", trigger("ping")) },
      `${NEXT}/conns/0 zero-delay-loop (warning)`,
    ],
    ["a delay ends the warning", { [NEXT]: relay("a", trigger("a", { delay: 1 })) }],
    ["so does a limit on times", { [NEXT]: relay("a", trigger("a", { times: 3 })) }],
    [
      "a relay that disables itself is no loop",
      { [NEXT]: relay("a", conn("OnTrigger", "!self", "Disable")) },
    ],
  ]);

  test("a ring of 5,000 relays gives one short warning", () => {
    const ring = Array.from({ length: 5000 }, (_, n) =>
      relay(`r${n}`, trigger(`r${(n + 1) % 5000}`)),
    );
    const [warning, ...rest] = log({
      "acme/mod.json": manifest("acme"),
      "acme/yard.json": overlay(YARD, ring),
    });
    expect(warning).toContain(`"${YARD}#r7" -> 4992 more -> "${YARD}#r0"`);
    expect(rest).toEqual([]);
  });
});

describe("a base world", () => {
  const alias = (old: string, successor: string) => ({
    old,
    new: [successor],
    why: "redraw",
    build: HASH,
    at: "then",
  });
  testEdits(SHOWCASE, "burg/base.json", [
    [
      "registry ids are unique",
      { "#/registry/2": { id: "B1", kind: "face", position: [0, 0, 0] } },
      "#/registry/2/id duplicate-id",
    ],
    ["a building has a height", { "#/registry/0/heightM": undefined }, "#/registry/0 missing-key"],
    [
      "a broken id is not blamed on its anchors",
      { "#/registry/0/id": "B 1" },
      "#/registry/0/id invalid-value",
    ],
    [
      "generated ids start with gen",
      { "#/entries/1": place("burg:overlay/x#y", "burg:prop/lamp") },
      "#/entries/1/iid foreign-id",
    ],
    [
      "its own anchors must exist",
      { "#/entries/0/at": { reg: "B7", offset: [0, 0, 0] } },
      "#/entries/0/at/reg unknown-anchor",
    ],
    ["aliases may form chains", { "#/aliases/1": alias("A9", "B0") }],
    ["but not cycles", { "#/aliases/1": alias("A9", "A9") }, "#/aliases/1/new alias-cycle"],
    [
      "an alias leads to a known id",
      { "#/aliases/0/new": ["B7"] },
      "#/aliases/0/new/0 unknown-anchor",
    ],
    ["an id has one alias", { "#/aliases/1": alias("B0", "B1") }, "#/aliases/1/old duplicate-id"],
    [
      "each successor has a weight",
      { "#/aliases/0/weights": [0.5, 0.5] },
      "#/aliases/0/weights invalid-value",
    ],
  ]);
});

test("a mod may change one target 64 times, and no more", () => {
  const errorsWith = (count: number) => {
    const changes = Array(count).fill({ op: "modify", target: `${YARD}#it`, set: { name: "a" } });
    const entries = [place(`${YARD}#it`, "core:logic/relay"), ...changes];
    const { diagnostics } = validate({
      "acme/mod.json": manifest("acme"),
      "acme/yard.json": { format: 1, kind: "overlay", id: YARD, layer: "overlay", entries },
    });
    return diagnostics.map(({ code, pointer }) => `${code} ${pointer}`);
  };
  expect(errorsWith(64)).toEqual([]);
  expect(errorsWith(99)).toEqual(["too-many-changes /entries/65"]);
});
