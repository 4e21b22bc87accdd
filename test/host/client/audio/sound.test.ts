import { Object3D, Vector3 } from "three";
import { expect, test, vi } from "vitest";
import { Clips } from "../../../../host/client/audio/clips.ts";
import { mix, VOICE_LIMITS } from "../../../../host/client/audio/mix.ts";
import { Playlist, rateOf } from "../../../../host/client/audio/playlist.ts";
import { contentWith } from "../../../fixtures/drawn-content.ts";

const HUM = { kind: "sound", id: "m:sound/hum", files: ["a.wav"], bus: "sfx", rangeM: 100 };

function source(position, document = {}) {
  return { document: { ...HUM, ...document }, position: new Vector3(...position), gain: 1 };
}

function levelOf(one, listener = new Object3D()) {
  return mix([one], listener).get(one);
}

test("a sound halves with twice the distance, and ends at its range", () => {
  const gains = [0, 10, 20, 40, 100].map((z) => levelOf(source([0, 0, z]))?.gain);
  expect(gains).toEqual([1, 1, 0.5, 0.25, undefined]);
  expect(levelOf(source([0, 0, 0], { gainDb: -20 })).gain).toBeCloseTo(0.1);
});

test("a sound comes from its side as the listener turns, but music from nowhere", () => {
  const east = source([19, 0, 0]);
  expect(levelOf(east).pan).toBeCloseTo(0.95);
  expect(levelOf(east, new Object3D().rotateY(Math.PI)).pan).toBeCloseTo(-0.95);
  expect(levelOf(source([999, 0, 0], { bus: "music" }))).toEqual({ gain: 1, pan: 0 });
});

test("a mod's din is held to its voices and loudness, and a quiet mod is still heard", () => {
  const din = Array.from({ length: 500 }, () => source([0, 0, 0], { gainDb: 24 }));
  const quiet = source([0, 0, 40], { id: "other:sound/a" });
  const levels = mix([...din, quiet], new Object3D());
  const heard = din.flatMap((one) => levels.get(one) ?? []);
  expect(heard).toHaveLength(VOICE_LIMITS.perMod);
  expect(heard.reduce((sum, { gain }) => sum + gain, 0)).toBeCloseTo(VOICE_LIMITS.modGain);
  expect(levels.get(quiet).gain).toBe(0.25);
});

test("a loop plays on while its pitch changes, follows its entity, and ends when let go", () => {
  const playlist = new Playlist(contentWith({ documents: [{ ...HUM, pitch: [0.5, 0.5] }] }));
  const loop = (pitch) => [{ kind: "loop", id: HUM.id, entity: 7, gain: 1, pitch }];
  playlist.hold(loop(1));
  const [first] = playlist.sources(() => new Vector3());
  playlist.hold(loop(3));
  const [second] = playlist.sources((entity) => new Vector3(entity, 0, 0));
  expect(second).toBe(first);
  expect([second.key, rateOf(second), second.position.x]).toEqual(["m:a.wav", 1.5, 7]);
  playlist.hold([]);
  expect(playlist.sources(() => new Vector3())).toEqual([]);
});

test("a burst of particles plays its document's sound, and an unknown id plays nothing", () => {
  const sparks = { kind: "particle", id: "m:particle/sparks", sound: HUM.id };
  const playlist = new Playlist(contentWith({ documents: [HUM, sparks] }));
  playlist.start({ kind: "particles", id: sparks.id, position: [1, 2, 3], direction: [0, 1, 0] });
  playlist.start({ kind: "sound", id: "m:sound/none", position: [0, 0, 0], gain: 1, pitch: 1 });
  const playing = playlist.sources(() => undefined);
  expect(playing.map(({ key, position }) => [key, ...position])).toEqual([["m:a.wav", 1, 2, 3]]);
});

async function load(files, decode) {
  const problems = [];
  const clips = new Clips(contentWith({ assets: files }), (_, text) => problems.push(text), decode);
  for (const key of Object.keys(files)) await clips.load(key);
  return { clips, problems };
}

function decoded(duration, samples = new Float32Array()) {
  return vi.fn(async () => ({ duration, numberOfChannels: 1, getChannelData: () => samples }));
}

/** One page, with the first packet of an Opus stream. */
function opusLasting(seconds) {
  const page = Buffer.concat([
    Buffer.from("OggS"),
    Buffer.alloc(22),
    Buffer.from("\x01\x08OpusHead"),
  ]);
  page.writeBigInt64LE(BigInt(seconds * 48_000), 6);
  return page;
}

/** Mono, with a byte for each of 3,000 samples a second, after a chunk of an odd size. */
function wavLasting(seconds, codec = 1) {
  const format = Buffer.alloc(16);
  for (const [at, value] of Object.entries({ 0: codec, 2: 1, 4: 3000, 14: 8 })) {
    format.writeUInt16LE(value, Number(at));
  }
  const parts = ["RIFF\0\0\0\0WAVEJUNK\x01\0\0\0..fmt \x10\0\0\0", format, "data\0\0\0\0"];
  return Buffer.concat([...parts.map((part) => Buffer.from(part)), Buffer.alloc(3000 * seconds)]);
}

/** After a tag, at 8 kbit/s and 8 kHz, where a frame is 72 bytes and lasts 72 ms. */
function mp3Lasting(seconds) {
  const frame = Buffer.concat([Uint8Array.of(0xff, 0xe3, 0x18, 0xc0)], 72);
  const tag = Buffer.concat([Buffer.from("ID3\x03\0\0\0\0\x01\0")], 10 + 128);
  return Buffer.concat([tag, Buffer.alloc(1000 * seconds, frame)]);
}

const UNKNOWN = expect.stringContaining("is not Ogg Vorbis, Opus, MP3 or uncompressed WAV");

test.each(Object.entries({ Opus: opusLasting, WAV: wavLasting, MP3: mp3Lasting }))(
  "%s just within the limit is decoded",
  async (_, fileLasting) => {
    expect((await load({ "m:a": fileLasting(179) }, decoded(179))).problems).toEqual([]);
  },
);

test.each([
  [wavLasting(200), "it lasts 200 s; the limit is 180 s."],
  [mp3Lasting(720), "it lasts 720 s; the limit is 180 s."],
  [
    Buffer.concat([opusLasting(100), opusLasting(100).fill(1, 14, 15)]),
    expect.stringContaining("200 s"),
  ],
  [Buffer.from("fLaC".padEnd(99)), UNKNOWN],
  [opusLasting(1).fill("\x7fFLAC", 28), UNKNOWN],
  [wavLasting(1, 0x55), UNKNOWN],
  [wavLasting(1).subarray(0, 24), expect.stringContaining("damaged")],
  [opusLasting(7200), "it lasts 7200 s; the limit is 180 s."],
  [new Uint8Array(3_000_001), "it is over 3 MB. Shorten it."],
])("a sound that would decode to too much is refused first", async (bytes, problem) => {
  const decode = decoded(1);
  const { clips, problems } = await load({ "m:a": bytes }, decode);
  expect([clips.get("m:a"), problems]).toEqual([undefined, [problem]]);
  expect(decode).not.toHaveBeenCalled();
});

test("decoding stops once a mod's sounds have used its time", async () => {
  const decode = decoded(170);
  const keys = Array.from({ length: 20 }, (_, index) => `m:${index}`);
  const { clips } = await load(
    Object.fromEntries(keys.map((key) => [key, opusLasting(1)])),
    decode,
  );
  expect(keys.filter((key) => clips.get(key))).toHaveLength(5);
  expect(decode).toHaveBeenCalledTimes(6);
});

test("samples past full scale, or not numbers, never reach the mix", async () => {
  const samples = Float32Array.of(0.5, 1e30, Number.NEGATIVE_INFINITY, Number.NaN);
  await load({ "m:a": opusLasting(1) }, decoded(1, samples));
  expect([...samples]).toEqual([0.5, 1, -1, 0]);
});
