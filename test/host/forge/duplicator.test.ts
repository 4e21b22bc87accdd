import { expect, test } from "vitest";
import { CRATE, forgeIn, loadYard, POST, thing, townId, weld } from "../../fixtures/forge-yard.ts";
import { wire } from "../../fixtures/wired-world.ts";

const YARD = loadYard();
const HALF_TURN = { position: [100, 0, 0], rotation: [0, 1, 0, 0] };

function stall() {
  const yard = forgeIn(YARD);
  const conns = ["lamp*.Trigger", "#far.Trigger", "!self.FireUser1"].map((end) =>
    wire(`OnUse > ${end}`),
  );
  const ids = yard.ann.build(
    thing("post", POST, { conns, parent: "#far" }, [10, 1, 0]),
    thing("lamp", "relay", { name: "lamp", parent: "#post" }, [12, 3, 0]),
    thing("crate", CRATE, {}, [14, 1, 0]),
    thing("far", "relay", { name: "lamp_far" }),
    thing("other", CRATE, {}, [15.5, 1, 0]),
    weld("#crate", "#post"),
    weld("#other", "#crate", "outer"),
  );
  return { ...yard, ids, copied: yard.bob.ask("copy", { iids: [ids.post, ids.lamp, ids.crate] }) };
}

test("a copy is relative to its anchor, keeps its inner wires and lists what it drops", () => {
  const { copied, ids } = stall();
  expect(copied.anchor.position).toEqual([12, 1, 0]);
  expect(copied.clip.entries).toMatchObject([
    { iid: "#1", at: { world: [-2, 0, 0] }, conns: [{ target: "#2" }, { target: "!self" }] },
    { iid: "#2", at: { world: [0, 2, 0] }, parent: "#1" },
    { iid: "#3" },
    { op: "weld", a: "#3", b: "#1" },
  ]);
  expect(copied.dropped).toEqual([
    { iid: ids.post, text: "OnUse → lamp* Trigger leads out of the selection." },
    { iid: ids.post, text: "OnUse → relay-4 Trigger leads out of the selection." },
    { iid: ids.post, text: "Its parent is not selected." },
    { iid: ids.crate, text: "A weld leads to something that is not selected." },
  ]);
});

test("a paste is turned about its anchor, wired within itself, named afresh and undone as one", () => {
  const { ann, copied, position } = stall();
  const { hash } = ann.layer();
  const { made, label } = ann.must("paste", { clip: copied.clip, at: HALF_TURN });
  expect([label, position(made["#1"]), position(made["#2"])]).toEqual([
    "Paste 3 things",
    [102, 0, 0],
    [100, 2, 0],
  ]);
  expect(ann.entry(made["#1"]).conns[0].target).toBe(made["#2"]);
  expect(ann.entry(made["#2"]).name).toBe("lamp_2");
  ann.must("undo");
  expect(ann.layer().hash).toBe(hash);
});

test("a copy of another's work credits them, and one of the town's is the builder's own", () => {
  const { bob, copied } = stall();
  bob.must("paste", { clip: copied.clip, at: HALF_TURN });
  const { clip, dropped } = bob.ask("copy", { iids: [townId("post"), townId("bell")] });
  const { made } = bob.must("paste", { clip, at: HALF_TURN });
  expect([dropped, bob.entry(made["#1"]).conns[0].target]).toEqual([[], made["#2"]]);
  expect(bob.layer()).toMatchObject({ credits: ["Bob", "Ann"], touches: [] });
});

test("a clip cannot change or remove anything", () => {
  const clip = { kind: "clip", format: 1, entries: [{ op: "remove", target: townId("post") }] };
  expect(forgeIn(YARD).owner.ask("paste", { clip, at: HALF_TURN }).problems[0].code).toBe(
    "bad-clip",
  );
});

test("a clip from a newer Modyard is refused by its format, whatever else it has", () => {
  const clip = { kind: "clip", format: 2, things: [] };
  expect(forgeIn(YARD).owner.ask("paste", { clip, at: HALF_TURN }).reason).toBe(
    "This clip has format 2, but this version of Modyard reads only format 1. Update Modyard.",
  );
});
