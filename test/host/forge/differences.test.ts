import { expect, test } from "vitest";
import { differencesOf, layoutWith } from "../../../host/forge/differences.ts";
import {
  CRATE,
  change,
  forgeIn,
  loadYard,
  POST,
  removal,
  thing,
  weld,
} from "../../fixtures/forge-yard.ts";
import { wire } from "../../fixtures/wired-world.ts";

const { ann } = forgeIn(loadYard());
const { post, crate } = ann.build(
  thing("post", POST, { name: "gate", conns: [wire("OnUse > #relay.Trigger")] }),
  thing("relay", "relay"),
  thing("crate", CRATE),
  weld("#crate", "@world"),
);
const catalogue = ann.ask("catalogue");
const classes = new Map(catalogue.classes.map((one) => [one.id, one]));
const before = layoutWith({ things: new Map(), joins: new Map() }, ann.ask("feed"));

function linesOf(...entries) {
  const outcome = ann.ask("check", { entries });
  const iids = [...[...outcome.things, ...outcome.joins].map(({ iid }) => iid), ...outcome.gone];
  const { lines } = differencesOf(before, layoutWith(before, outcome), iids, {
    classes,
    catalogue,
  });
  return lines.map(({ sort, text }) => `${sort} ${text}`);
}

test("a placement lists its name, parent and keyvalues", () => {
  expect(linesOf(thing("a", POST, { name: "sign", parent: post, kv: { count: 2 } }))).toEqual([
    "added Place post: name sign; parent “gate”; “count” 2.",
  ]);
});

test("a change lists each field, and each wire that is cut or made", () => {
  const set = {
    at: { world: [3, 0.5, 4] },
    kv: { sign: "Out" },
    conns: [wire("OnUse > !self.Kill")],
  };
  expect(linesOf(change(post, set, { unset: ["name"] }))).toEqual([
    'changed Change “gate”: moved 5.0 m; name cleared; “sign” "Out".',
    expect.stringMatching(/^removed Cut: When .*the relay/),
    expect.stringMatching(/^added Wire: When /),
  ]);
});

test("a removal lists what goes with it", () => {
  expect(linesOf(removal(crate))).toEqual([
    "removed Remove the crate.",
    "removed Break a weld between the crate and the ground.",
  ]);
});
