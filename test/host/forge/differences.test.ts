import { expect, test } from "vitest";
import { correctionTo, previewOf } from "../../../host/client/forge/assistant/preview.ts";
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

const YARD = loadYard();
const NOTHING = { things: new Map(), joins: new Map() };
const { ann } = forgeIn(YARD);
const { post, crate } = ann.build(
  thing("post", POST, { name: "gate", conns: [wire("OnUse > #relay.Trigger")] }),
  thing("relay", "relay"),
  thing("crate", CRATE),
  weld("#crate", "@world"),
);
const catalogue = ann.ask("catalogue");
const classes = new Map(catalogue.classes.map((one) => [one.id, one]));
const before = layoutWith(NOTHING, ann.ask("feed"));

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

test("what no tool sets is listed too", () => {
  const lent = thing("a", CRATE, { leasable: true, origin: "v1" });
  expect(linesOf(lent, { ...weld("#a", post), breakForce: 5 })).toEqual([
    'added Place crate: missions may borrow it; origin "v1".',
    "added Make a weld between the crate and “gate”: breakForce 5.",
  ]);
});

test("a join that only loses an end is listed as broken", () => {
  const after = layoutWith(before, { things: [], joins: [], gone: [crate] });
  expect(differencesOf(before, after, [crate], { classes, catalogue }).lines.at(-1).text).toBe(
    "Break a weld between the crate and the ground.",
  );
});

test("a waiting proposal is corrected once the player's own edits alter what it would do", async () => {
  const { owner } = forgeIn(YARD);
  const { box } = owner.build(thing("box", CRATE));
  const editor = {
    classes,
    catalogue,
    ask: async ({ kind, ...fields }) => owner.ask(kind, fields),
    refresh: async () => Object.assign(editor, layoutWith(NOTHING, owner.ask("feed"))),
  };
  const group = { entries: [removal(box)] };
  const seen = await previewOf(editor, group);
  owner.build(thing("other", POST));
  expect(await correctionTo(seen, editor, group)).toBeUndefined();
  owner.build(weld(box, "@world"));
  expect((await correctionTo(seen, editor, group)).changes).toEqual([
    "Remove the crate.",
    "Break a weld between the crate and the ground.",
  ]);
  expect(
    await previewOf(editor, { entries: [change(box, { at: { world: [0, 0.5, 0] } })] }),
  ).toEqual({
    error: "That would change nothing.",
  });
});
