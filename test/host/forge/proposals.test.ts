import { expect, test } from "vitest";
import { hashRecord } from "../../../host/packages/hash.ts";
import { makeLock } from "../../../host/packages/lock/make-lock.ts";
import { inputShape } from "../../../host/runtime/recording/input-shape.ts";
import { World } from "../../../host/runtime/world.ts";
import {
  CRATE,
  change,
  forgeIn,
  loadYard,
  POST,
  removal,
  thing,
  townId,
  weld,
} from "../../fixtures/forge-yard.ts";
import { reopen } from "../../fixtures/saved-harbour.ts";
import { wire } from "../../fixtures/wired-world.ts";

const YARD = loadYard({ guestsChangeTown: true });
const ANNS = "builder_1";
const to = (x: number) => ({ at: { world: [x, 0.5, 0] } });

function proposed(yard = forgeIn(YARD)) {
  const made = yard.ann.build(
    thing("relay", "relay", { conns: [wire("OnTrigger > #tally.Add", { param: 2 })] }),
    thing("tally", "counter"),
    thing("post", POST),
    removal(townId("crate")),
  );
  yard.ann.must("propose", { isProposing: true });
  const accept = (builder = ANNS) =>
    yard.owner.must("accept", { builder, hash: yard.owner.ask("review", { builder }).hash })
      .proposal;
  const events = () => yard.world.state.canon.rows.map(({ event }) => event);
  return { ...yard, ...made, accept, events };
}

test("a review shows what the world would lose, and only once it is proposed", () => {
  const { owner, ann } = proposed();
  expect(owner.status().people).toContainEqual(
    expect.objectContaining({ name: "Ann", isProposing: true }),
  );
  expect(owner.ask("review", { builder: ANNS }).things).toMatchObject([
    { iid: townId("crate"), pose: { position: [55, 0.5, 0] } },
  ]);
  ann.must("propose", { isProposing: false });
  expect(owner.ask("review", { builder: ANNS }).reason).toMatch(/not being proposed/);
});

test("accepting appends an event for each entry, and the work runs as part of the world", () => {
  const { owner, ann, world, step, accept, events, relay, tally, post, entity } = proposed();
  const { entries } = ann.layer();
  const proposal = accept();
  expect(events()).toEqual(
    [relay, tally, post, townId("crate")].map((key, index) => ({
      format: 1,
      seq: index + 1,
      ts: expect.stringMatching(/^\d{4}-\d\d-\d\dT.*Z$/),
      author: "Ann",
      key,
      op: index < 3 ? "put" : "remove",
      blob: hashRecord(entries[index]),
      parent: null,
      via: { proposal, reviewer: "Olive" },
      build: makeLock(YARD, 1).world.build,
    })),
  );
  expect(world.state.layers.edits.added.map(({ layer }) => layer)).toEqual(
    Array(4).fill("canonical"),
  );
  expect(ann.ask("feed").notices).toEqual(["Olive has made your work part of the world."]);
  expect([ann.layer().entries, ann.status().undo, ann.status().isProposing]).toEqual([
    [],
    undefined,
    undefined,
  ]);
  expect(entity(townId("crate"))).toBeUndefined();
  owner.must("fire", { iid: relay, input: "Trigger" });
  step();
  expect(world.state.instances.withId(tally).logic.value).toBe(2);
});

test("reverting appends too, and gives the builder their layer back", () => {
  const { owner, ann, world, accept, events } = proposed();
  const { hash } = ann.layer();
  const proposal = accept();
  const accepted = events();
  owner.must("revert-accepted", { proposal });
  expect(events().slice(0, 4)).toEqual(accepted);
  expect(events().slice(4)).toMatchObject(
    accepted.map(({ key, seq }) => ({ op: "revert", key, parent: seq })),
  );
  expect(world.state.layers.edits.added.map(({ layer }) => layer)).toEqual(
    Array(4).fill("personal"),
  );
  expect(ann.layer().hash).toBe(hash);
  expect(ann.ask("accepted").acceptances).toMatchObject([{ put: 3, remove: 1, isReverted: true }]);
  expect(owner.ask("revert-accepted", { proposal }).reason).toMatch(/not part of the world/);
});

test("only the owner decides, and only on what they have seen", () => {
  const { owner, ann, bob, events, post } = proposed();
  const { hash } = owner.ask("review", { builder: ANNS });
  for (const guest of [ann, bob]) {
    expect(guest.ask("accept", { builder: ANNS, hash }).reason).toMatch(/Only the world's owner/);
    expect(guest.ask("decline", { builder: ANNS }).reason).toMatch(/Only the world's owner/);
    expect(guest.ask("revert-accepted", { proposal: "1" }).reason).toMatch(
      /Only the world's owner/,
    );
  }
  ann.build(change(post, to(9)));
  expect(owner.ask("accept", { builder: ANNS, hash }).reason).toMatch(/changed since you looked/);
  ann.must("undo");
  expect(owner.ask("accept", { builder: ANNS, hash }).reason).toMatch(/changed since you looked/);
  owner.must("decline", { builder: ANNS });
  expect([events(), ann.layer().entries.length, ann.status().isProposing]).toEqual([
    [],
    4,
    undefined,
  ]);
});

test("two decisions in one tick cannot share the log's numbers", () => {
  const { owner, accept } = proposed();
  const proposal = accept();
  expect(owner.ask("revert-accepted", { proposal }).ok).toBe(true);
  expect(owner.ask("revert-accepted", { proposal }).problems[0].code).toBe("busy");
});

test("work that stands on accepted work must be taken back first", () => {
  const { owner, bob, accept, events, post, position } = proposed();
  const first = accept();
  bob.build(change(post, to(9)), thing("crate", CRATE), weld("#crate", post));
  expect(owner.ask("revert-accepted", { proposal: first }).reason).toMatch(
    /^Bob has since changed/,
  );
  bob.must("propose", { isProposing: true });
  const second = accept("builder_2");
  expect(events()).toContainEqual(expect.objectContaining({ key: post, op: "modify", parent: 3 }));
  expect(owner.ask("revert-accepted", { proposal: first }).reason).toMatch(/accepted later/);
  owner.must("revert-accepted", { proposal: second });
  bob.must("clear");
  expect(position(post)).toEqual([0, 0.5, 0]);
  owner.must("revert-accepted", { proposal: first });
});

test("the log is saved, and can be reverted from a save opened under other mods", () => {
  const { world, accept, events, ann, post } = proposed();
  const { hash } = ann.layer();
  const proposal = accept();
  expect(reopen(world, YARD.modSet).world.hash()).toBe(world.hash());
  const other = loadYard({}, { extra: { documents: [] } });
  const later = forgeIn(other, reopen(world, other.modSet).world);
  expect(later.world.state.canon.rows.map(({ event }) => event)).toEqual(events());
  expect(later.ann.refusalOf(change(post, to(1)))).toBe("read-only");
  later.owner.must("revert-accepted", { proposal });
  expect(later.ann.layer().hash).toBe(hash);
});

test("its inputs, as a recording stores them, replay exactly", () => {
  const yard = forgeIn(YARD);
  const copy = World.start(YARD.modSet, { clock: false });
  const step = yard.world.step.bind(yard.world);
  yard.world.step = () => {
    for (const input of yard.world.pendingInputs)
      copy.queueInput(inputShape(structuredClone(input)));
    copy.step();
    step();
  };
  const { owner, accept } = proposed(yard);
  owner.must("revert-accepted", { proposal: accept() });
  expect(copy.state.canon.rows.length).toBe(8);
  expect(copy.hash()).toBe(yard.world.hash());
});
