// test/fixtures/stored/yard.myrec is 700 ticks of `recordStroll` in the yard, made by the first
// release. Every later version must open it, so it is never made again.
import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { installedBundle } from "../../../../host/disk/installed-bundle.ts";
import { Bundle } from "../../../../host/packages/bundle.ts";
import { memoryFiles } from "../../../../host/packages/files/mod-files.ts";
import { openOffer } from "../../../../host/packages/mod/offer.ts";
import { packMod, signMod } from "../../../../host/packages/mod/pack.ts";
import { readMod } from "../../../../host/packages/mod/read-mod.ts";
import { generateKey } from "../../../../host/packages/signing/keys.ts";
import { loadPhysics } from "../../../../kernel/physics/engine/load.ts";
import { METER, playbackOf, recordStroll, YARD } from "../../../fixtures/recorded-yard.ts";
import { loadWatWorld } from "../../../fixtures/wat-world.ts";
import { project } from "../../cli/packages/command-line.ts";

const STORED = readFileSync(new URL("../../../fixtures/stored/yard.myrec", import.meta.url));

beforeAll(loadPhysics);

/** A bundle whose `core` is a later version, in which every prop has a new component. */
function laterBundle() {
  const { mod } = readMod(installedBundle().offers.get("core"));
  const files = new Map(mod.content);
  const put = (path, document) => files.set(path, Buffer.from(JSON.stringify(document)));
  const [path, { value: prop }] = [...mod.documents].find(
    ([, { value }]) => value.id === "core:prop_physics",
  );
  put("mod.json", { ...mod.manifest.value, version: "99.0.0", content: undefined });
  put("component/aged.json", { format: 1, kind: "component", id: "core:component/aged" });
  put(path, { ...prop, components: { ...prop.components, aged: {} } });
  const key = generateKey();
  const later = signMod(readMod(openOffer(memoryFiles("core", files))).mod, key);
  return Bundle.fromZips(key.publicKey, [["core", packMod(later).zip]]);
}

function expectKeyframesToOpen(playback) {
  expect(playback.recording.keyframes.map(({ tick }) => tick)).toEqual([0, 600, 700]);
  for (const tick of [700, 600]) {
    playback.approach(tick);
    const { editor, state } = playback.world;
    expect(editor.get(state.instances.withId(METER).entity, "yard:count")).toEqual({ n: tick });
    expect(state.mods.named("yard").storage.get("drawn")).toHaveLength(8);
    expect(state.players.all.map(({ name }) => name)).toEqual(["Ada"]);
    // The crate has fallen 3 m, and is half a metre high.
    const crate = state.instances.withId("yard:overlay/site#crate").entity;
    expect(editor.get(crate, "transform").position[1]).toBeCloseTo(0.25, 1);
  }
}

test("the stored recording opens at its keyframes, with its data whole", () => {
  expectKeyframesToOpen(playbackOf(STORED).playback);
});

test("the stored recording either verifies, or says that this version cannot reproduce it", async () => {
  const folder = project({ "yard.myrec": STORED });
  const { code, out } = await folder.run("replay yard.myrec --json");
  const { tick, log, diagnostics = [] } = JSON.parse(out);
  expect([tick, log[0].text]).toEqual([700, "opened"]);
  expect(diagnostics.map((one) => one.code)).toEqual(code === 0 ? [] : ["cannot-reproduce"]);
  expect((await folder.run("replay yard.myrec --to 600")).code).toBe(0);
});

test("under a changed core it opens all the same, and says what has changed", () => {
  const { playback, changes } = playbackOf(STORED, {}, laterBundle());
  expect(changes).toContainEqual(expect.stringMatching(/^"core" goes from .* to 99\.0\.0$/));
  expect(playback.openedExactly).toBe(false);
  expectKeyframesToOpen(playback);
});

test("a mod that no longer loads is left out, and the keyframes open without it", async () => {
  const shaky = { ...YARD.shaky, manifest: { engine: installedBundle().engine } };
  const { file } = await recordStroll(loadWatWorld({ ...YARD, shaky }), 20);
  const { playback, changes } = playbackOf(file, {}, laterBundle());
  expect(changes[0]).toMatch(/do not load here .*shaky/);
  playback.seek(10);
  playback.seek(20);
  expect(playback.world.state.players.all).toHaveLength(1);
});
