import { encode } from "@msgpack/msgpack";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ByteReader, ByteWriter } from "../../../host/net/wire/bytes.ts";
import {
  decodeGuestMessage,
  decodeServerMessage,
  encodeGuestMessage,
  encodeServerMessage,
  MAX_GUEST_MESSAGE_BYTES,
  PROTOCOL_VERSION,
} from "../../../host/net/wire/codec.ts";
import { MAX_REQUEST_LENGTH } from "../../../host/net/wire/guest-messages.ts";
import { packRow, readRow } from "../../../host/net/wire/rows.ts";
import { readLaneDiff, writeLaneDiff } from "../../../host/net/wire/state/lane-diffs.ts";
import { unpackOutline } from "../../../host/net/wire/state/outlines.ts";
import { ProtocolMismatch, WireError } from "../../../host/net/wire/wire-error.ts";
import { normalise } from "../../../kernel/space/pose.ts";

const check = (arbitrary, holds, numRuns = 300) =>
  fc.assert(fc.property(arbitrary, holds), { seed: 1, numRuns });
/** Evenly spread, where `fc.double` would mostly give tiny numbers. */
const within = (min: number, max: number) =>
  fc.nat(1e9).map((step) => min + ((max - min) * step) / 1e9);
const vector = (max: number) => fc.tuple(...Array(3).fill(within(-max, max)));
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const plain = (fields) => fc.record(fields, { noNullPrototype: true });
const rotation = fc
  .tuple(...Array(4).fill(fc.integer({ min: -1000, max: 1000 })))
  .filter((lanes) => lanes.some(Boolean))
  .map(normalise);

describe("rows", () => {
  const rowOf = (fields) =>
    plain({
      eid: fc.integer({ min: -0xffff_ffff, max: 0xffff_ffff }).filter(Boolean),
      epoch: fc.nat(0xffff),
      part: fc.nat(127),
      isTeleport: fc.boolean(),
      rotation,
      ...fields,
    });
  const roundTrip = (row) => {
    const reader = new ByteReader(packRow(row));
    const read = readRow(reader);
    expect(reader.isDone).toBe(true);
    return read;
  };
  const gap = (a, b) =>
    a && b ? Math.max(...a.map((lane, n) => Math.abs(lane - b[n]))) : +(a !== b);

  test("one within the ranges comes back to half a step in each number", () => {
    const row = rowOf({
      isAtRest: fc.constant(false),
      position: fc.tuple(within(-32_767, 32_767), within(-64, 191.99), within(-32_767, 32_767)),
      velocity: maybe(vector(64)),
      angularVelocity: maybe(vector(32)),
    });
    check(row, (sent) => {
      const { position, rotation, velocity, angularVelocity, ...rest } = roundTrip(sent);
      expect(sent).toMatchObject(rest);
      expect(packRow(sent).length).toBeLessThanOrEqual(30);
      expect(gap(position.with(1, 0), sent.position.with(1, 0))).toBeLessThanOrEqual(256 / 2 ** 19);
      expect(Math.abs(position[1] - sent.position[1])).toBeLessThanOrEqual(256 / 2 ** 17);
      expect(gap(velocity, sent.velocity)).toBeLessThanOrEqual(64 / 2046);
      expect(gap(angularVelocity, sent.angularVelocity)).toBeLessThanOrEqual(32 / 2046);
      const alignment = rotation.reduce((sum, lane, n) => sum + lane * sent.rotation[n], 0);
      const turnDeg = (2 * Math.acos(Math.min(1, Math.abs(alignment))) * 180) / Math.PI;
      expect(turnDeg).toBeLessThan(0.3);
    });
  });

  test("one at rest, or outside any range, comes back as 32-bit floats", () => {
    const inRange = {
      isAtRest: false,
      position: [1, 2, 3],
      velocity: [0.1, 0, 0],
      angularVelocity: [0, 0.1, 0],
    };
    const beyond = fc.constantFrom(
      { isAtRest: true },
      { position: [32_768.1, 0, 0] },
      { position: [0, 0, -99_999.9] },
      { position: [0.1, 192, 0] },
      { position: [0.1, -64.1, 0] },
      { velocity: [0, -64.1, 0] },
      { angularVelocity: [0, 0, 32.1] },
    );
    check(fc.tuple(rowOf({}), beyond), ([row, fields]) => {
      const sent = { ...row, ...inRange, ...fields };
      const rounded = Object.entries(sent).map(([key, value]) => [
        key,
        Array.isArray(value) ? value.map(Math.fround) : value,
      ]);
      expect(roundTrip(sent)).toEqual(Object.fromEntries(rounded));
    });
  });

  test("a car's row has the documented bytes", () => {
    const row = {
      eid: 300,
      epoch: 0x0102,
      part: 0,
      position: [257, 0, -0.5],
      rotation: [0, 0, 0, 1],
    };
    // x is 1,024 steps into chunk 1, y is 16,384 steps up, and z is 261,632 steps into chunk -1.
    const position = 1024n | (16_384n << 18n) | (261_632n << 34n);
    // 1,023 steps of velocity along x, and -1,023 of spin about z.
    const bits = position | (1023n << 52n) | (1025n << 107n);
    const packed = Array.from({ length: 15 }, (_, byte) =>
      Number((bits >> BigInt(8 * byte)) & 255n),
    );
    expect([...packRow({ ...row, velocity: [64, 0, 0], angularVelocity: [0, 0, -32] })]).toEqual([
      ...[0xac, 0x02, 0x02, 0x01, 0b110, 0x01, 0xff, 0, 0, 0, 0xc0],
      ...packed,
    ]);
  });
});

test("a diff brings lanes of any earlier version up to date", () => {
  const lane = plain({ value: fc.integer(), old: fc.integer(), changedAt: fc.nat(4) });
  const diff = fc.tuple(fc.array(lane, { maxLength: 80, size: "max" }), fc.nat(4), fc.boolean());
  check(diff, ([lanes, since, isSmooth]) => {
    const now = Int32Array.from(lanes, ({ value }) => value);
    const held = Int32Array.from(lanes, (one) => (one.changedAt > since ? one.old : one.value));
    const writer = new ByteWriter();
    writeLaneDiff(
      writer,
      now,
      Uint32Array.from(lanes, ({ changedAt }) => changedAt),
      since,
      isSmooth,
    );
    const reader = new ByteReader(writer.take());
    readLaneDiff(reader, held, isSmooth);
    expect([held, reader.isDone]).toEqual([now, true]);
  });
});

describe("messages", () => {
  const kind = (name: string, fields = {}) => plain({ kind: fc.constant(name), ...fields });
  const words = fc.string({ unit: "binary", maxLength: 16 });
  const u32 = fc.nat(0xffff_ffff);
  const ref = { entity: fc.integer({ min: 1, max: 0xffff_ffff }), epoch: fc.nat(0xffff) };
  const look = fc.uint8Array({ maxLength: 160, size: "max" });
  const controls = kind("controls", {
    move: fc.tuple(within(-1, 1), within(-1, 1)),
    pedals: maybe(fc.tuple(within(0, 1), within(0, 1))),
    yawRad: within(-9, 9),
    pitchRad: within(-2, 2),
  });
  const lanes = fc.array(within(-99, 99), { minLength: 13, maxLength: 13 });
  const motion = kind("driving", { lanes: lanes.map((numbers) => Float32Array.from(numbers)) });
  const fromGuest = fc.oneof(
    kind("hello", {
      protocol: fc.constant(PROTOCOL_VERSION),
      ...{ secret: words, lock: words, token: words, name: words, look: maybe(look) },
    }),
    kind("steps", {
      first: u32,
      count: fc.constant(2),
      inputs: fc.array(plain({ offset: fc.nat(1), input: controls })),
      report: maybe(plain({ ...ref, motion })),
    }),
    kind("claim", ref),
    kind("ack", { sequence: u32, hash: u32 }),
    kind("resync"),
    kind("dress", { look }),
    kind("request", { id: u32, json: words }),
  );
  const fromServer = fc.oneof(
    kind("refusal", { reason: words, message: words }),
    kind("deny", { ...ref, reason: fc.constant("taken") }),
    kind("grant", {
      handover: plain({
        ...{ ...ref, step: u32, tick: u32, motion, looseParts: fc.array(fc.nat(127)) },
        components: fc.array(plain({ name: words, record: look })),
      }),
    }),
    kind("reply", { id: u32, json: words }),
  );

  test("each comes back as it was sent", () => {
    check(
      fromGuest,
      (sent) => void expect(decodeGuestMessage(encodeGuestMessage(sent))).toEqual(sent),
    );
    check(
      fromServer,
      (sent) => void expect(decodeServerMessage(encodeServerMessage(sent))).toEqual(sent),
    );
    const longest = { kind: "request", id: 1, json: "€".repeat(MAX_REQUEST_LENGTH) };
    expect(decodeGuestMessage(encodeGuestMessage(longest))).toEqual(longest);
  });

  test("no bytes make a decoder throw anything but a WireError", () => {
    const valid = fc.oneof(fromGuest.map(encodeGuestMessage), fromServer.map(encodeServerMessage));
    const damaged = fc
      .tuple(valid, fc.nat(), fc.nat(255))
      .map(([bytes, at, byte]) => bytes.with(at % bytes.length, byte));
    const anyValue = fc.jsonValue({ maxDepth: 2 }).map((value) => encode(value));
    const decoders = [
      decodeGuestMessage,
      decodeServerMessage,
      unpackOutline,
      (bytes) => readRow(new ByteReader(bytes)),
    ];
    const holds = (bytes) => {
      for (const decode of decoders) {
        try {
          decode(bytes);
        } catch (error) {
          if (!(error instanceof WireError)) throw error;
        }
      }
    };
    check(fc.oneof(fc.uint8Array({ maxLength: 64, size: "max" }), damaged, anyValue), holds, 600);
  });

  test.each([
    ["a look of 161 bytes", encode({ kind: "dress", look: new Uint8Array(161) }), /at most 160/],
    ["a field of its own", encode({ kind: "resync", slot: 3 }), /"slot" is not known/],
    ["a fraction", encode({ kind: "ack", sequence: 0.5, hash: 0 }), /"sequence" must be a whole/],
    ["too many bytes", new Uint8Array(MAX_GUEST_MESSAGE_BYTES + 1), /longer than/],
    ["a promise of a huge list", Uint8Array.of(0xdd, 0xff, 0xff, 0xff, 0xff), /not well-formed/],
    ["lists nested 100,000 deep", new Uint8Array(100_000).fill(0x91), /not well-formed/],
  ])("a guest's message with %s is refused, with the reason", (_, bytes, reason) => {
    expect(() => decodeGuestMessage(bytes)).toThrow(reason);
  });

  test("another version's hello is told apart, whatever else it holds", () => {
    const hello = encode({ kind: "hello", protocol: PROTOCOL_VERSION + 1, novelty: [1] });
    expect(() => decodeGuestMessage(hello)).toThrow(new ProtocolMismatch(PROTOCOL_VERSION + 1));
  });
});
