import { expect, test } from "vitest";
import TOWN from "../../../content/worlds/town.json" with { type: "json" };
import { installedBundle } from "../../../host/disk/installed-bundle.ts";
import { exportLayer } from "../../../host/forge/export/export-layer.ts";
import { memoryFiles } from "../../../host/packages/files/mod-files.ts";
import { openOffer, stockShelf } from "../../../host/packages/mod/offer.ts";
import { packMod } from "../../../host/packages/mod/pack.ts";
import { flatWorldWith } from "../../../host/packages/world/flat-world.ts";
import { zipFiles } from "../../../host/packages/zip/read-zip.ts";
import { World } from "../../../host/runtime/world.ts";
import { poseOf } from "../../../kernel/space/entity-pose.ts";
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
import { loadWorld } from "../../fixtures/load-world.ts";
import { reopen } from "../../fixtures/saved-harbour.ts";
import { loadWatWorld, watModFiles } from "../../fixtures/wat-world.ts";
import { iid, overlayMod, place, wire } from "../../fixtures/wired-world.ts";
import { audited } from "../audit/audited.ts";

const SECRET = "vault:prop/secret";
const VAULT = { documents: [{ kind: "class", id: SECRET, exportable: false }] };
const YARD = loadYard({}, { vault: VAULT });
const KIT = packMod(YARD.mods.find(({ manifest }) => manifest.value.id === "kit")).zip;
const DETAILS = {
  id: "porch",
  version: "1.0.0",
  title: " Porch ",
  description: "It counts.",
  author: "O. Live",
  license: "MIT",
};

function porch() {
  const yard = forgeIn(YARD);
  const { post } = yard.owner.build(
    thing("post", POST, { conns: [wire("OnUser1 > #tally.Add", { param: 2 })] }),
    thing("tally", "counter", { parent: "#post" }),
    change(townId("post"), { at: { world: [60, 0.5, 0] } }),
    removal(townId("crate")),
  );
  const entries = [thing("crate", CRATE, {}, [2, 0.5, 0]), weld("#crate", post)];
  yard.owner.must("apply", { entries, agent: "helper" });
  return yard;
}

function withExport(zip) {
  return loadWorld({
    world: { ...YARD.world.value, mods: ["porch"] },
    mods: [zipFiles("porch.zip", zip), zipFiles("kit.zip", KIT)],
    bundle: installedBundle(),
  });
}

function refusalOf(yard, details = {}, loaded = YARD) {
  try {
    exportLayer(loaded, yard.owner.layer(), { ...DETAILS, ...details });
  } catch (error) {
    return error.diagnostics.map(({ code, message }) => `${code}: ${message}`).join("\n");
  }
  return undefined;
}

test("the manifest names what it depends on and touches, and credits everyone", () => {
  const { zip, fileName } = exportLayer(YARD, porch().owner.layer(), DETAILS);
  expect(fileName).toBe("porch-1.0.0.zip");
  const manifest = openOffer(zipFiles(fileName, zip)).manifest.value;
  expect(manifest).toMatchObject({
    title: "Porch",
    authors: ["O. Live", "agent:helper"],
    description: expect.stringMatching(/^It counts\. Built with kit, by /),
    touches: [townId("bell"), townId("crate"), townId("post")],
  });
  expect(Object.keys(manifest.depends)).toEqual(["kit"]);
  expect(exportLayer(YARD, porch().owner.layer(), DETAILS).zip).toEqual(zip);
});

test("in a fresh world it makes the same changes, and its wires work", () => {
  const { zip } = exportLayer(YARD, porch().owner.layer(), DETAILS);
  const { modSet } = withExport(zip);
  const world = World.start(modSet, { clock: false });
  const { instances, layers } = world.state;
  const post = instances.withId("porch:overlay/main#post-1");
  world.queueInput({ kind: "fire-input", entity: post.entity, input: "FireUser1", value: null });
  for (let tick = 0; tick < 3; tick++) world.step();
  expect(instances.withId("porch:overlay/main#counter-2").logic.value).toBe(2);
  expect(poseOf(world.state, instances.withId(townId("post")).entity).position).toEqual([
    60, 0.5, 0,
  ]);
  expect(instances.withId(townId("crate"))).toBeUndefined();
  expect(layers.joins.map(({ entry }) => entry.b)).toEqual(["porch:overlay/main#post-1"]);
});

test("beside its own export, a layer exports the same again", () => {
  const { owner, world } = porch();
  const { zip } = exportLayer(YARD, owner.layer(), DETAILS);
  const both = withExport(zip);
  const later = forgeIn(both, reopen(world, both.modSet).world);
  expect(exportLayer(both, later.owner.layer(), DETAILS).zip).toEqual(zip);
});

test("it passes the audit", async () => {
  const { zip } = exportLayer(YARD, porch().owner.layer(), DETAILS);
  const { report, errors } = await audited(zip, { dependencies: [KIT] });
  expect([report.verdict, errors]).toEqual(["pass", []]);
});

test("a class that its author withholds is refused", () => {
  const yard = forgeIn(YARD);
  yard.owner.build(thing("a", SECRET));
  expect(refusalOf(yard)).toMatch(/^not-exportable: "vault:prop\/secret" is marked by its author/);
});

test("a class that stands on what cannot be redistributed is refused, with its source", () => {
  const items = [{ id: CRATE, via: "kit:surf/oak", redistributable: false, placeholder: false }];
  const validation = { ...YARD.validation, origins: [{ vendor: "acme", items }] };
  expect(refusalOf(porch(), {}, { ...YARD, validation })).toMatch(
    /^not-exportable: "kit:prop\/crate" stands on "kit:surf\/oak" from "acme"/,
  );
});

test("a weld to accepted work, which no other world has, is refused", () => {
  const yard = forgeIn(YARD);
  const { owner } = yard;
  const { post } = owner.build(thing("post", POST));
  owner.must("accept", {
    builder: "builder_1",
    hash: owner.ask("review", { builder: "builder_1" }).hash,
  });
  owner.build(thing("crate", CRATE), weld("#crate", post));
  expect(refusalOf(yard)).toMatch(/^not-exportable: .*post-1", which was built in this world/);
});

test("an empty layer is refused", () => {
  expect(refusalOf(forgeIn(YARD))).toMatch(/^nothing-to-export/);
});

test.each([
  [{ id: "ncl" }, /is reserved/],
  [{ id: "builder_1" }, /is reserved/],
  [{ id: "kit" }, /a mod that this is built with/],
  [{ id: "My Mod" }, /"id"/],
  [{ version: "1" }, /1\.0\.0/],
  [{ title: " " }, /"title"/],
])("%j is refused by name", (details, message) => {
  expect(refusalOf(porch(), details)).toMatch(message);
});

test("it depends on what runs its links and zones, and touches what it is parented to", () => {
  const parts = [
    {
      name: "root",
      node: "root",
      physmat: "core:phys/wood",
      collider: { shape: "box", dims: [1, 1, 1] },
    },
  ];
  const socket = {
    kind: "class",
    id: "grid:prop/socket",
    parts,
    systems: { power: { role: "consumer", drawW: 60 } },
  };
  const grid = overlayMod("grid", [place("pole", "relay")], { documents: [socket] });
  const { power, water } = TOWN.grants;
  const loaded = loadWatWorld(
    { grid },
    { mods: ["grid", "power", "water"], grants: { power, water } },
  );
  const { owner } = forgeIn(loaded);
  owner.build(thing("pond", "core:zone/water", { parent: iid("pole", "grid") }));
  expect(owner.layer()).toMatchObject({ uses: ["grid", "water"], touches: [iid("pole", "grid")] });
  owner.build(thing("a", socket.id), thing("b", socket.id));
  expect(owner.layer().uses).toEqual(["grid", "water"]);
  const [a, b] = owner.layer().entries.slice(1);
  owner.build({ op: "link", iid: "#link", a: a.iid, b: b.iid });
  expect(owner.layer().uses).toEqual(["grid", "power", "water"]);
});

test("by itself, even a mod that changes the town is loaded on the plane", () => {
  const [depends, touches] = [["ncl"], ["gen#BANK.fuse-box.1"]];
  const offer = openOffer(
    memoryFiles("", watModFiles("porch", { depends, manifest: { touches } })),
  );
  const { input } = flatWorldWith([offer], { ...stockShelf([]), offers: [offer] }, YARD.bundle);
  expect(input.world.value.base).toBe("core:world/flat");
});
