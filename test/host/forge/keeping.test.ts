import { expect, test } from "vitest";
import { INSTALL_ROOT } from "../../../host/disk/install-root.ts";
import { openWorld } from "../../../host/disk/open-world.ts";
import { loadErrands, playing, yardId } from "../../fixtures/errands.ts";
import {
  ANN,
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
import { loadWatWorld } from "../../fixtures/wat-world.ts";
import { wire } from "../../fixtures/wired-world.ts";

const YARD = loadYard();
const BARE = loadWatWorld({});

const under = (loaded, { world }) => forgeIn(loaded, reopen(world, loaded.modSet).world);

function built() {
  const yard = forgeIn(YARD);
  const ids = yard.owner.build(
    thing("relay", "relay", { conns: [wire("OnTrigger > #crate.Kill")] }),
    thing("crate", CRATE, {}, [0, 4, 0]),
    weld("#crate", "@world"),
    removal(townId("crate")),
  );
  yard.ann.build(thing("post", POST, {}, [9, 0.5, 0]));
  yard.owner.must("buddy", { account: "bob", isBuddy: true });
  return { ...yard, ids };
}

test("a save goes on exactly, with its builders, their work and their buddies", () => {
  const first = built();
  const second = under(YARD, first);
  for (const { bob } of [first, second])
    bob.build(change(first.ids.crate, { at: { world: [1, 4, 0] } }));
  expect(second.world.hash()).toBe(first.world.hash());
  expect(second.ann.refusalOf(removal(first.ids.crate))).toBe("read-only");
});

test("work made from a mod that has gone is dormant, blocks nothing, and comes back whole", () => {
  const first = built();
  const { relay, crate } = first.ids;
  const bare = under(BARE, first);
  expect(bare.owner.layer().entries).toEqual([
    expect.not.objectContaining({ conns: expect.anything() }),
  ]);
  bare.owner.build(change(relay, { name: "kept" }));
  bare.owner.must("clear");
  bare.owner.must("undo");
  expect(bare.owner.build(thing("x", "relay")).x).toMatch(/#relay-5$/);
  bare.owner.must("undo");
  bare.owner.must("undo");

  const back = under(YARD, bare);
  back.step(30);
  expect([back.owner.layer(), back.ann.layer()]).toEqual([first.owner.layer(), first.ann.layer()]);
  expect(back.position(crate)[1]).toBeCloseTo(4, 1);
  expect(back.entity(townId("crate"))).toBeUndefined();
});

test("no mod may take a builder's id", () => {
  expect(() => loadWatWorld({ builder_1: {} })).toThrow(/reserved for a person who builds/);
});

test("in the workshop, a bench and a trigger zone have a speaker say a line", async () => {
  const yard = forgeIn(await openWorld("workshop", { cwd: INSTALL_ROOT }));
  const { owner, world, step } = yard;
  const { canSpeak, lines } = owner.ask("catalogue");
  const [first, second] = lines;
  const saying = (output: string, { id }) => ({
    conns: [wire(`${output} > #voice.PlayVoice`, { param: id })],
  });
  const { voice } = owner.build(
    thing("bench", "ncl:prop/bench", saying("OnUse", second), [0, 0, -1.5]),
    thing("zone", "trigger", { kv: { size: [2, 2, 2] }, ...saying("OnPlayerEnter", first) }),
    thing("voice", "speaker"),
  );
  const said = () => owner.ask("feed").outputs.find(({ iid }) => iid === voice)?.value;
  world.queueInput({
    kind: "join",
    slot: 0,
    name: "Olive",
    at: { position: [0, 0, 0], yawRad: 0 },
  });
  step(10);
  expect([canSpeak, said()]).toEqual([true, first.id]);
  world.queueInput({ kind: "controls", slot: 0, move: [0, 0], yawRad: 0, pitchRad: -0.7 });
  world.queueInput({ kind: "action", slot: 0, action: "use", isDown: true });
  step(10);
  expect(said()).toBe(second.id);
  expect(owner.layer().uses).toEqual(["dialogue", "ncl"]);
});

test("a builder's cart goes into a private mission and comes back, and is left alone meanwhile", () => {
  const yard = forgeIn(loadErrands());
  const game = playing(yard.world).join(0, "Ada");
  const { cart } = yard.owner.build(thing("cart", "yard:class/cart", {}, [3, 0.25, 3]));
  const entity = yard.entity(cart);
  const shown = () => yard.owner.ask("feed").things.find(({ iid }) => iid === cart).entity;
  game.seat(0, entity).ask("heist");
  expect(game.here.state.entities.groupOf(entity).owner.id).toBe("builder_1");
  expect([shown(), yard.owner.refusalOf(removal(cart))]).toEqual([0, "busy"]);
  expect(yard.as({ ...ANN, slot: 0 }).refusalOf(thing("x", "relay"))).toBe("closed");
  yard.bob.build(thing("x", "relay"));
  game.win();
  expect([shown(), yard.owner.refusalOf(removal(cart))]).toEqual([entity, undefined]);

  game.step(5).ask("dash");
  expect(yard.owner.refusalOf(removal(yardId("safe")))).toBe("busy");
});
