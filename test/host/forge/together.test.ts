import { describe, expect, test } from "vitest";
import { MAX_BUILDERS } from "../../../kernel/builders/builders.ts";
import {
  CRATE,
  change,
  forgeIn,
  loadYard,
  OWNER,
  POND,
  POST,
  removal,
  thing,
  townId,
  weld,
} from "../../fixtures/forge-yard.ts";
import { wire } from "../../fixtures/wired-world.ts";
import { host } from "../server/sockets.ts";

const YARD = loadYard();
const MOVED = { at: { world: [9, 0.5, 9] } };
const LOOP = {
  name: "loop",
  conns: [wire("OnTrigger > loop.Trigger"), wire("OnTrigger > loop.Trigger")],
};

function buddies() {
  const yard = forgeIn(YARD);
  const { post } = yard.ann.build(thing("post", POST));
  yard.ann.must("buddy", { account: "bob", isBuddy: true });
  return { ...yard, post };
}

describe("another's work", () => {
  test("is read-only in every way, until they name you a buddy", () => {
    const { ann, bob, owner } = forgeIn(YARD);
    const { post } = ann.build(thing("post", POST));
    const attempts = (who) =>
      [
        who.ask("check", { entries: [change(post, MOVED)] }),
        who.ask("check", { entries: [weld(post, "@world")] }),
        who.ask("check", { entries: [thing("x", CRATE)], into: "builder_1" }),
        who.ask("fire", { iid: post, input: "FireUser1" }),
        who.ask("restart", { iids: [post] }),
        who.ask("check", { entries: [removal(post)] }),
        who.ask("layer", { builder: "builder_1" }),
      ].map(({ ok }) => Number(ok));
    expect(attempts(bob)).toEqual([0, 0, 0, 0, 0, 0, 0]);
    expect(bob.ask("clear", { builder: "builder_1" }).reason).toBe(
      "Ann built this, and has not named you a buddy.",
    );
    expect(attempts(owner)).toEqual([0, 0, 0, 0, 0, 1, 1]);
    ann.must("buddy", { account: "bob", isBuddy: true });
    expect(attempts(bob)).toEqual([1, 1, 1, 1, 1, 1, 1]);
    const { own } = bob.build(thing("own", POST));
    expect(ann.refusalOf(change(own, MOVED))).toBe("read-only");
    expect(bob.refusalOf(change(own, { parent: post }))).toBe("out-of-scope");
    ann.must("buddy", { account: "bob", isBuddy: false });
    expect(attempts(bob)).toEqual([0, 0, 0, 0, 0, 0, 0]);
  });

  test("is out of a wildcard's reach, and is not delayed by a storm", () => {
    const { ann, bob, step, entity } = forgeIn(YARD);
    const { relay, tally } = ann.build(
      thing("relay", "relay", { conns: [wire("OnTrigger > tally.Add", { param: 1 })] }),
      thing("tally", "counter", { name: "tally" }),
    );
    const { loop, bomb } = bob.build(
      thing("loop", "relay", LOOP),
      thing("bomb", "relay", { conns: [wire("OnTrigger > *.Kill")] }),
    );
    bob.must("fire", { iid: loop, input: "Trigger" });
    step(70);
    expect(bob.status().budget.firesPerSecond).toEqual({ used: 256 * 60, limit: 256 * 60 });
    const { cursor } = ann.ask("feed");
    ann.must("fire", { iid: relay, input: "Trigger" });
    step();
    expect(ann.ask("feed", { cursor }).pulses).toContainEqual(
      expect.objectContaining({ target: tally }),
    );
    bob.build(change(loop, { conns: [] }));
    step(70);
    bob.must("fire", { iid: bomb, input: "Trigger" });
    step();
    expect([loop, tally, townId("bell")].map((id) => entity(id) !== undefined)).toEqual([
      false,
      true,
      true,
    ]);
  });

  test("can be cleared by the world's owner, who can undo that, and its builder is told", () => {
    const { ann, owner, post, entity } = buddies();
    owner.must("clear", { builder: "builder_1" });
    expect(entity(post)).toBeUndefined();
    expect(ann.ask("feed").notices).toEqual([
      "Olive removed some of your work: “Clear Ann’s work”.",
    ]);
    owner.must("undo");
    expect(ann.entry(post).author).toBe("Ann");
  });
});

describe("undo", () => {
  test("keeps what a buddy has since done to other fields", () => {
    const { ann, bob, post } = buddies();
    ann.build(change(post, { ...MOVED, kv: { count: 1 } }));
    bob.build(change(post, { name: "bobs", kv: { sign: "Hi" } }));
    ann.must("undo");
    expect(ann.entry(post)).toMatchObject({ name: "bobs", at: { world: [0, 0.5, 0] } });
    expect(ann.entry(post).kv).toEqual({ sign: "Hi" });
    expect(bob.status().undo).toBe("Change post");
  });

  test("passes over a step that a buddy has overwritten or built on", () => {
    const { ann, bob, post } = buddies();
    const { crate } = ann.build(thing("crate", CRATE, {}, [5, 0.5, 0]));
    ann.build(change(post, MOVED));
    bob.build(change(post, { at: { world: [1, 1, 1] } }), weld(crate, "@world"));
    expect(ann.ask("feed").notices).toEqual([
      "Bob changed the same thing just after your “Move post”.",
    ]);
    const { hash } = ann.layer();
    const codes = [1, 2, 3, 4].map(() => ann.ask("undo").problems[0].code);
    expect(codes).toEqual(["conflict", "conflict", "conflict", "nothing-to-do"]);
    expect(ann.layer().hash).toBe(hash);
  });
});

describe("the town", () => {
  const CHANGES = [
    removal(townId("post")),
    change(townId("crate"), MOVED),
    weld(townId("crate"), "@world"),
    thing("x", POST, { parent: townId("post") }),
    thing("x", POND),
  ];

  test("is the owner's to change, and guests' only if the world says so", () => {
    const { ann, owner } = forgeIn(YARD);
    const open = forgeIn(loadYard({ guestsChangeTown: true }));
    const codes = (who) => new Set(CHANGES.map((entry) => who.refusalOf(entry)));
    expect([ann, owner, open.ann].map(codes)).toEqual([
      new Set(["read-only"]),
      new Set([undefined]),
      new Set([undefined]),
    ]);
    expect(ann.ask("fire", { iid: townId("post"), input: "Kill" }).ok).toBe(false);
    open.ann.build(change(townId("crate"), MOVED));
    expect(open.bob.refusalOf(removal(townId("crate")))).toBe("read-only");
  });

  test("comes back as it was when a change is reverted", () => {
    const { owner, position } = forgeIn(YARD);
    owner.build(change(townId("crate"), MOVED), removal(townId("post")));
    owner.must("revert", { iids: [townId("crate"), townId("post")] });
    expect([position(townId("crate"))[0], position(townId("post"))[0]]).toEqual([
      expect.closeTo(55),
      50,
    ]);
  });
});

test("a world may keep the forge for its owner, or switch it off", () => {
  const { ann, owner } = forgeIn(loadYard({ builders: "owner" }));
  expect([ann, owner].map((who) => who.refusalOf(thing("x", POST)))).toEqual(["closed", undefined]);
  const off = forgeIn(loadYard({ builders: "nobody" })).owner;
  expect([off.refusalOf(thing("x", POST)), off.status().closed]).toEqual([
    "closed",
    "Building is switched off in this world.",
  ]);
});

test("each builder has a budget of their own", () => {
  const { ann, bob } = forgeIn(loadYard({ maxEntities: 1, maxWires: 1 }));
  const { a } = ann.build(thing("a", "relay"));
  expect(ann.ask("apply", { entries: [thing("b", "relay")] }).reason).toBe(
    "That would make 2 entities, and the budget is 1. Remove some first.",
  );
  expect(ann.refusalOf(change(a, LOOP))).toBe("over-budget");
  expect([
    ann.refusalOf(removal(a), thing("b", "relay")),
    bob.refusalOf(thing("b", "relay")),
  ]).toEqual([undefined, undefined]);
});

test("a guest who asks too much at once waits, and nobody else does", () => {
  const { ann, bob, step } = forgeIn(YARD);
  const iids = Array(512).fill(townId("post"));
  for (let n = 0; n < 8; n++) expect(ann.ask("copy", { iids }).ok).toBe(true);
  expect([ann, bob].map((who) => who.refusalOf(thing("x", POST)))).toEqual(["busy", undefined]);
  step();
  expect(ann.refusalOf(thing("x", POST))).toBeUndefined();
});

test("past the last builder, a newcomer gets the place of one who has left nothing", () => {
  const { as, owner, ann } = forgeIn(YARD);
  const guests = Array.from({ length: MAX_BUILDERS }, (_, n) =>
    as({ account: `${n}`, name: "G", isOwner: false }),
  );
  const made = [owner, ...guests.slice(1)].map((who) => who.build(thing("x", "relay")).x);
  expect(ann.refusalOf(thing("x", POST))).toBe("too-many-builders");
  owner.build(removal(made[4]));
  expect(ann.build(thing("x", POST)).x).toMatch(/^builder_5:/);
  expect(guests[4].status().undo).toBeUndefined();
  expect(owner.ask("undo").reason).toContain("its layer is now someone else's");
});

test("one who is no longer the owner cannot redo a removal of another's work", () => {
  const { as, owner, post } = buddies();
  owner.build(removal(post));
  owner.must("undo");
  expect(as({ ...OWNER, isOwner: false }).ask("redo").problems[0].code).toBe("read-only");
});

describe("for kids", () => {
  const KIDS = loadYard({ kids: true });
  const saying = (param: string) => ({ conns: [wire("OnUse > #say.PlayVoice", { param })] });

  test("only catalogue parts and lines pass", () => {
    const { owner } = forgeIn(KIDS);
    const refusalOf = (more, classId = POST) =>
      owner.refusalOf(thing("x", classId, more), thing("say", "speaker"));
    expect(owner.ask("catalogue").lines.map(({ id }) => id)).toEqual(["kit:line/hello"]);
    expect(
      refusalOf({ ...saying("kit:line/hello"), kv: { sign: "Hello", count: 2 } }),
    ).toBeUndefined();
    const typed = [
      { name: "rude" },
      { kv: { sign: "rude" } },
      { origin: { url: "rude" } },
      { conns: [wire("OnUse > rude.Kill")] },
      { conns: [wire("OnUse > !player.Rude")] },
      { conns: [wire("OnUse > #say.SetFact", { param: "rude" })] },
      saying("rude:line/rude"),
    ];
    expect(typed.map((more) => refusalOf(more))).toEqual(typed.map(() => "kids"));
    expect(refusalOf({ kv: { random: [0.01, 1] } }, "timer")).toBe("invalid-value");
    const { made, things } = owner.must("apply", {
      entries: [thing("rude", "speaker", { author: "rude" })],
      agent: "rude",
    });
    expect(JSON.stringify(things)).not.toContain("rude");
    expect(owner.ask("fire", { iid: made["#rude"], input: "SetFact", value: "rude" }).ok).toBe(
      false,
    );
  });

  test("a loop delivers 4 inputs a tick", () => {
    const { ann, step } = forgeIn(KIDS);
    const conns = [wire("OnTrigger > !self.Trigger"), wire("OnTrigger > !self.Trigger")];
    ann.must("fire", { iid: ann.build(thing("x", "relay", { conns })).x, input: "Trigger" });
    step(70);
    expect(ann.status().budget.firesPerSecond).toEqual({ used: 240, limit: 240 });
  });
});

test("in a hosted world an edit appears for everyone, and is its maker's through a change of mods", async () => {
  const { room, join, run, until } = await host(YARD);
  const [ann, bob] = [await join("Ann"), await join("Bob")];
  const ask = async (guest, request) => {
    const replies = [];
    void guest.ask("forge", request).then(({ value }) => replies.push(value));
    await until(() => replies.length > 0);
    return replies[0];
  };
  const { made } = await ask(ann, {
    kind: "apply",
    entries: [thing("post", POST, {}, [3, 0.5, 3])],
  });
  const post = made["#post"];
  await run(10);
  const { things } = await ask(bob, { kind: "feed" });
  const { entity } = things.find(({ iid }) => iid === post);
  expect(bob.take().frame.added).toContainEqual(
    expect.objectContaining({ id: entity, classId: POST }),
  );
  const moving = { kind: "apply", entries: [change(post, MOVED)] };
  expect((await ask(bob, moving)).reason).toBe("Ann built this, and has not named you a buddy.");
  expect((await ask(bob, { ...moving, isOwner: true })).problems[0].code).toBe("bad-request");
  expect(room.edits).toBe(1);

  room.changeMods(loadYard({}, { extra: {} }));
  expect((await ask(await join("Ann"), moving)).ok).toBe(true);
});

test("a layer is held to 4 MB in any alphabet, and a guest can fetch all of it for export", async () => {
  const { room, join } = await host(YARD);
  const ann = await join("Ann");
  const asker = { ...room.members[0].asker, isOwner: true };
  // Each is 3,000 bytes of text and about 150 of keys, so 26 groups fit and 27 do not.
  const kv = { sign: "語".repeat(1000) };
  const entries = Array.from({ length: 50 }, (_, n) => thing(`p${n}`, POST, { kv }));
  let reply = { ok: true };
  for (let count = 0; reply.ok && count < 27; count++) {
    reply = room.forge.ask(asker, { kind: "apply", entries });
  }
  expect(reply.reason).toContain("bytes, and the budget is 4,194,304");
  const { value } = await ann.ask("forge", { kind: "layer" });
  expect(value.entries).toHaveLength(26 * 50);
});
