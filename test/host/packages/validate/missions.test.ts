import { describe, expect, test } from "vitest";
import { testEdits } from "./edit-cases.ts";
import { edited, log } from "./in-memory.ts";
import { HASH, LAMP, place, SHOWCASE, template, YARD } from "./showcase.ts";

describe("missions", () => {
  const on = "#/objectives/0/done/on";
  const reg = "#/layer/0/at/reg";
  const pick = "#/params/site/pick";
  const objective = SHOWCASE["acme/heist.json"].objectives[0];
  const dim = { op: "modify", target: LAMP, set: { kv: { tilt: 1 } } };
  const tap = (output: string) => {
    const conns = [{ output, target: "vault", input: "Kill" }];
    return { op: "modify", target: LAMP, set: { conns } };
  };
  const counter = (max: string) =>
    place("acme:mission/heist#tally", "core:logic/counter", { kv: { max } });
  const param = `OnUser1 vault:Kill:${"x".repeat(1000)}`;
  const wordy = Array(256).fill({
    output: "OnTrigger",
    target: "vault",
    input: "AddOutput",
    param,
  });
  const words = "acme/text.json#/entries/open-bin";
  const untouched = { "acme/yard.json": undefined, "acme/mod.json#/touches": [] };
  const speaker = place("acme:mission/heist#voice", "core:logic/speaker", {
    kv: { voice: template("site") },
  });
  testEdits(SHOWCASE, "acme/heist.json", [
    ["players run from fewest to most", { "#/players": [4, 1] }, "#/players invalid-value"],
    ["an output is named by an object", { [on]: "vault.OnOpen" }, `${on} invalid-value`],
    [
      "an objective waits on something that exists",
      { [`${on}/target`]: "safe" },
      `${on}/target dangling-target`,
    ],
    ["and on an output that it has", { [`${on}/output`]: "OnShut" }, `${on}/output unknown-output`],
    ["so does a failure", { "#/fail/on/0/output": "OnShut" }, "#/fail/on/0/output unknown-output"],
    ["objective ids are unique", { "#/objectives/1": objective }, "#/objectives/1/id duplicate-id"],
    ["one objective is required", { "#/objectives/0/optional": true }, "#/objectives no-objective"],
    [
      "missing text is warned of",
      { "#/objectives/0/text": "acme:strings/heist/shut" },
      "#/objectives/0/text unknown-string (warning)",
    ],
    [
      "so is a missing title",
      { "#/title": "acme:strings/heist/name" },
      "#/title unknown-string (warning)",
    ],
    ["an objective's text may hold a parameter", { [words]: template("site") }],
    [
      "one that is not declared is warned of",
      { [words]: template("sight") },
      "#/objectives/0/text bad-template (warning)",
    ],
    [
      "and so is one in a title",
      { [words]: template("site"), "#/title": objective.text },
      "#/title bad-template (warning)",
    ],
    [
      "an objective comes after only those above it",
      { "#/objectives/0/after": [objective.id] },
      "#/objectives/0/after/0 unknown-objective",
    ],
    ["a waypoint may be a parameter", { "#/objectives/0/waypoint": template("site") }],
    [
      "what is brought exists",
      { "#/objectives/0/bring": { target: "swag*", withinM: 2 } },
      "#/objectives/0/bring/target dangling-target",
    ],
    ["a pick suits its type", { [pick]: { between: [1, 3] } }, `${pick} bad-pick`],
    ["its keys are known", { [`${pick}/byRoads`]: true }, `${pick}/byRoads unknown-key`],
    ["it may measure from the start", { [`${pick}/from`]: "start" }],
    ["but not from nothing", { [`${pick}/from`]: "home" }, `${pick}/from bad-pick`],
    ["or a number", { [`${pick}/from`]: "laps" }, `${pick}/from bad-pick`],
    ["or itself", { [`${pick}/from`]: "site" }, `${pick} bad-pick`],
    [
      "a start marker needs every parameter to have a pick",
      { "#/start": { at: { world: [0, 0, 0] } } },
      "#/params/laps bad-pick (warning)",
    ],
    ["a parameter may be a lease", { "#/leases/1/target": template("site") }],
    ["or a keyvalue's text", { "#/layer/1": speaker }],
    ["a parameter is declared", { [reg]: template("sight") }, `${reg} bad-template`],
    ["it has the type that its place needs", { [reg]: template("laps") }, `${reg} bad-template`],
    ["it is no expression", { [reg]: template("laps + 1") }, `${reg} bad-template`],
    ["it is not nested", { [reg]: template(template("site")) }, `${reg} bad-template`],
    [
      "it does not stand in a connection's parameter",
      { "#/layer/0/conns/0/param": template("laps") },
      "#/layer/0/conns/0/param bad-template",
    ],
    [
      "a leased instance exists",
      { "#/leases/2": { target: `${YARD}#none`, mode: "exclusive" } },
      "#/leases/2/target unknown-instance",
    ],
    [
      "a broken lease is blamed alone",
      { "#/leases/0/target": 1 },
      "#/leases/0/target invalid-value",
    ],
    [
      "a thing is leased once",
      { "#/leases/2": { target: "B1", mode: "exclusive" } },
      "#/leases/2/target duplicate-item",
    ],
    [
      "wires reach only the layer and the leases",
      { [`${on}/target`]: `${YARD}#bin` },
      `${on}/target out-of-scope`,
    ],
    [
      "the mission's own wires are checked",
      { "#/conns": [{ output: "OnStart", target: "vault", input: "Shut" }] },
      "#/conns/0/input unknown-input",
    ],
    ["an exclusive lease allows a change", { ...untouched, "#/layer/1": dim }],
    [
      "a shared one does not",
      { ...untouched, "#/layer/1": dim, "#/leases/0/mode": "shared-read" },
      "#/layer/0/conns/0/target read-only-lease",
      "#/layer/1/target not-leased",
    ],
    [
      "nor does `touches`",
      { "#/layer/1": { op: "building", reg: "B1" } },
      "#/layer/1/reg not-leased",
    ],
    [
      "nor being of the same mod",
      { "#/layer/1": { op: "remove", target: `${YARD}#bin` } },
      "#/layer/1/target not-leased",
    ],
    [
      "a lease does not reach its target's reset policy",
      { "#/layer/1": { op: "modify", target: LAMP, set: { reset: { mode: "wipe" } } } },
      "#/layer/1/set/reset owner-only",
    ],
    [
      "either kind lets the layer wire the target's outputs",
      {
        "#/layer/0/conns": undefined,
        "#/leases/0/mode": "shared-read",
        "#/layer/1": tap("OnKilled"),
      },
    ],
    [
      "which it must have",
      { "#/layer/1": tap("OnShut") },
      "#/layer/1/set/conns/0/output unknown-output",
    ],
    [
      "a consequence cannot wire what was only leased",
      { "#/consequences/0/conns": [{ output: "OnKilled", target: LAMP, input: "Kill" }] },
      "#/consequences/0/conns/0/target out-of-scope",
    ],
    [
      "the layer is not leased",
      { "#/leases/2": { target: "acme:mission/heist#vault", mode: "exclusive" } },
      "#/leases/2/target own-lease",
    ],
    [
      "what its owner does not lend is warned of",
      {
        "#/leases/2": { target: "B1-W1", mode: "exclusive" },
        "#/consequences/1": { op: "building", reg: "B1-W1", reset: { mode: "wipe" } },
      },
      "#/leases/2/target not-leasable (warning)",
      "#/consequences/1/reg not-leasable (warning)",
    ],
    [
      "a mission has only its own outputs",
      { "#/conns": [{ output: "OnDone", target: "vault", input: "Kill" }] },
      "#/conns/0/output unknown-output",
    ],
    [
      "and so has an objective",
      { "#/objectives/0/conns": [{ output: "OnStart", target: "vault", input: "Kill" }] },
      "#/objectives/0/conns/0/output unknown-output",
    ],
    ["a whole number may be a keyvalue", { "#/layer/1": counter(template("laps")) }],
    [
      "but a place may not",
      { "#/layer/1": counter(template("site")) },
      "#/layer/1/kv/max bad-template",
    ],
    [
      "a consequence has a reset policy",
      { "#/consequences/0/reset": undefined },
      "#/consequences/0 missing-key",
    ],
    [
      "a script has no more than its mod's capabilities",
      { "#/script/caps/0": "damage.deal" },
      "#/script/caps/0 missing-capability",
    ],
    [
      "a mission's size is limited, because each run copies it",
      { "#/layer/1": place("acme:mission/heist#case", "core:logic/relay", { conns: wordy }) },
      "# too-large",
    ],
    ["a script names some code", { "#/script/system": undefined }, "#/script missing-key"],
    ["its module exists", { "#/script/module": "run.wasm" }, "#/script/module missing-file"],
    [
      "a module without a system is warned of",
      { "acme/run.wasm": "", "#/script": { module: "run.wasm", hash: HASH, caps: [] } },
      "#/script/module not-run (warning)",
    ],
    [
      "a script is the mod's own",
      { "#/script/system": "extra:system/x" },
      "#/script/system left-out (warning)",
      "#/script/system foreign-id",
    ],
  ]);
});

describe("dialogue", () => {
  const [, criterion, rule, response, line, release] = Array.from(
    { length: 6 },
    (_, n) => `#/entries/${n}`,
  );
  const minor = { [`${release}/minor`]: true, [`${release}/countersignedBy`]: "r-2" };
  testEdits(SHOWCASE, "acme/barks.json", [
    [
      "an entry's id is in the pack's namespace",
      { [`${release}/id`]: "burg:release/one" },
      `${release}/id foreign-id`,
    ],
    [
      "an entry of an unknown kind is blamed alone",
      { [`${line}/kind`]: "lyric" },
      `${line}/kind invalid-value`,
    ],
    [
      "an entry may be a file of its own",
      { [line]: undefined, "acme/line.json": SHOWCASE["acme/barks.json"].entries[4] },
    ],
    [
      "but not both",
      { "acme/line.json": SHOWCASE["acme/barks.json"].entries[4] },
      "acme/line.json#/id duplicate-id",
    ],
    [
      "a response names lines",
      { [`${response}/lines/0`]: "acme:line/dry" },
      `${response}/lines/0 unknown-reference`,
    ],
    [
      "a rule names criteria",
      { [`${rule}/criteria/0`]: "acme:crit/snowing" },
      `${rule}/criteria/0 unknown-reference`,
    ],
    [
      "a fact's key has a known root",
      { [`${criterion}/key`]: "sky.rain" },
      `${criterion}/key invalid-value`,
    ],
    ["a comparison has a value", { [`${criterion}/value`]: undefined }, `${criterion} missing-key`],
    [
      "an ordering takes a number",
      { [`${criterion}/value`]: "heavy" },
      `${criterion}/value invalid-value`,
    ],
    ["in takes a list", { [`${criterion}/op`]: "in" }, `${criterion}/value invalid-value`],
    ["once takes a known word", { [`${rule}/once`]: "always" }, `${rule}/once invalid-value`],
    [
      "absent takes nothing",
      { [`${rule}/criteria/1/value`]: 1 },
      `${rule}/criteria/1/value inapplicable-key`,
    ],
    ["a line may have no recording", { [`${line}/audio`]: null }],
    [
      "a recording needs a release",
      { [`${line}/audio/release`]: undefined },
      `${line}/audio missing-key`,
    ],
    [
      "that covers the game",
      { [`${release}/scope`]: ["trailers"] },
      `${line}/audio/release release-scope`,
    ],
    ["cloning is always stated", { [`${release}/cloning`]: undefined }, `${release} missing-key`],
    [
      "a performer's address is never shipped",
      { [`${release}/performer`]: "a@example.invalid" },
      `${release}/performer invalid-value`,
    ],
    ["a minor's release may be countersigned", minor],
    ["and must be", { [`${release}/minor`]: true }, `${release} minor-release`],
    [
      "a minor's name is not published",
      { ...minor, [`${release}/publishName`]: true },
      `${release}/publishName minor-release`,
    ],
  ]);
});

test.each([
  ["#/leases/1/target", `"bin" is a name, and a lease takes an id. Write "${YARD}#bin".`],
  ["#/objectives/0/done/on/target", `To reach "${YARD}#bin", add it to "leases".`],
])("the name of a thing in the world, at %s, is answered with its id", (pointer, advice) => {
  const files = edited(SHOWCASE, { [`acme/heist.json${pointer}`]: "bin" });
  expect(log(files)).toEqual([expect.stringContaining(advice)]);
});
