import { unzipSync, zipSync } from "fflate";
import { beforeAll, expect, test } from "vitest";
import { installedBundle } from "../../../../host/disk/installed-bundle.ts";
import { packMod, signMod } from "../../../../host/packages/mod/pack.ts";
import { readMod } from "../../../../host/packages/mod/read-mod.ts";
import { generateKey } from "../../../../host/packages/signing/keys.ts";
import { Playback } from "../../../../host/runtime/recording/playback.ts";
import { Recording } from "../../../../host/runtime/recording/recording.ts";
import { InputError } from "../../../../kernel/formats/diagnostic.ts";
import { loadPhysics } from "../../../../kernel/physics/engine/load.ts";
import {
  playbackOf,
  recordStroll,
  withData,
  withSections,
  withStreams,
  YARD,
} from "../../../fixtures/recorded-yard.ts";
import { loadWatWorld } from "../../../fixtures/wat-world.ts";

const loaded = loadWatWorld(YARD);
let file: Uint8Array;

beforeAll(async () => {
  await loadPhysics();
  ({ file } = await recordStroll(loaded, 30));
});

function play(edited: Uint8Array) {
  const playback = new Playback(new Recording(edited, "a.myrec"), loaded.modSet);
  while (playback.tick < playback.recording.endTick) playback.step();
  playback.recording.keyframeAt(1);
  return playback;
}

function refusalOf(edited: Uint8Array) {
  try {
    play(edited);
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

const withInput = (input, tick = 29) =>
  withStreams(file, 1, ({ inputs }) => inputs.push([tick, input]));
const change = (entry, author = "yard") => ({
  kind: "change-layer",
  change: { layer: "session", author, source: "yard:overlay/mine", entry },
});
const placing = (rest) => ({
  op: "place",
  iid: "yard:overlay/mine#a",
  at: { world: [0, 1, 0] },
  ...rest,
});
const wired = (param) =>
  placing({
    class: "yard:class/crate",
    conns: [{ output: "OnUser1", target: "a", input: "Kill", param }],
  });

test.each([
  [null, "/1 must be an object"],
  [{ kind: "explode" }, '/1/kind must be one of "join"'],
  [{ kind: "join", slot: 1, name: 7 }, "/1/name must be text"],
  [{ kind: "controls", slot: 0, move: [1], yawRad: 0, pitchRad: 0 }, "/1/move must be a list of 2"],
  [{ kind: "action", slot: 0, action: "fly", isDown: true }, "/1/action must be one of"],
  [{ kind: "reset", occasion: "session", slot: 0 }, "/1/slot is not known"],
  [{ kind: "fire-input", entity: 2, input: "Kill", value: {} }, "/1/value must be a value"],
  [change({ op: "place" }), "/1/change/entry "],
  [change(wired(new Map())), "/1/change/entry must be an object, as JSON has them"],
  [change(wired([1, 2, 3, 4])), "/1/change/entry must be an entry whose params"],
])("the input %j is refused by its path", (input, message) => {
  expect(refusalOf(withInput(input))).toContain(`/segment/1/streams/inputs/3${message}`);
});

test.each([
  { kind: "suspend-slow-mod", mod: "nobody" },
  { kind: "leave", slot: 1e9 },
  { kind: "fire-input", entity: -1, input: "Kill", value: null },
  change(placing({ class: "yard:class/nothing" })),
  change(placing({ class: "core:prop_physics" })),
  change(placing({ class: "yard:class/crate", kv: { size: 1 } })),
  change(placing({ class: "yard:class/crate" }), "nobody"),
])("the input %j, which names what is not there, has no effect", (input) => {
  expect(play(withInput(input)).divergence).toBeUndefined();
});

const segment = (edit, index = 1) => withData(file, `segment/${index}`, edit);
const firstSection = ({ keyframe }) => [...keyframe.values()][0];

test.each([
  ["an input outside its segment", () => withInput({ kind: "leave", slot: 0 }, 30), "from 0 to 29"],
  ["inputs out of order", () => withInput({ kind: "leave", slot: 0 }, 1), "order of their ticks"],
  [
    "too few checksums",
    () => withStreams(file, 1, (one) => Object.assign(one, { checksums: new Int32Array(3) })),
    "Int32Array of 30",
  ],
  [
    "a segment too long",
    () => segment((one) => Object.assign(one, { tick: 1e9 })),
    "from 1 to 600",
  ],
  [
    "a missing segment",
    () => withSections(file, (all) => all.delete("segment/1")),
    "/segment/1 must be present",
  ],
  [
    "a vast stream",
    () => segment(({ streams }) => Object.assign(streams, { size: 1e9 })),
    "/streams/size must be",
  ],
  [
    "a vast keyframe",
    () => segment((one) => Object.assign(firstSection(one), { patchedSize: 1e12 })),
    "/segment/1/keyframe must be at most",
  ],
  ["a wrong size", () => segment((one) => firstSection(one).size++), "must be deflated data"],
  [
    "a diff against nothing",
    () => segment((one) => Object.assign(firstSection(one), { patchedSize: 1 }), 0),
    "a whole keyframe",
  ],
  [
    "keyframes from the future",
    () => withData(file, "head", (head) => head.saveFormat++),
    "Update Modyard",
  ],
])("%s is refused", (_, edit, message) => {
  expect(refusalOf(edit())).toContain(message);
});

test("a package whose files have been changed is refused", () => {
  const edited = withSections(file, (sections) => {
    const files = unzipSync(sections.get("package/shaky"));
    files["mod.wasm"] = unzipSync(sections.get("package/yard"))["mod.wasm"];
    sections.set("package/shaky", zipSync(files));
  });
  expect(() => playbackOf(edited)).toThrow(/package\/shaky.*mod\.wasm/);
});

test("a package that it holds is official only by the installed key", () => {
  const core = readMod(installedBundle().offers.get("core")).mod;
  const coreAs = (mod) => {
    const edited = withSections(file, (all) => all.set("package/core", packMod(mod).zip));
    const { mods, modSet } = playbackOf(edited).loaded;
    return [mods[0].files.location, modSet.mods[0].official];
  };
  expect(coreAs(core)).toEqual(["a.myrec/package/core", true]);
  const unsigned = { ...core, signature: undefined };
  expect(coreAs(unsigned)).toEqual(["a.myrec/package/core", false]);
  const manifestBytes = Buffer.from(JSON.stringify({ ...core.manifest.value, title: "Impostor" }));
  const impostor = signMod({ ...unsigned, manifestBytes }, generateKey());
  expect(coreAs(impostor)).toEqual(["bundle/core", true]);
});
