import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FACE_PRESETS } from "../../../host/looks/look.ts";
import { tintColour } from "../../../host/looks/palette.ts";
import { decodeLook, encodeLook, hashLook } from "../../../host/looks/wire-form.ts";
import { MAX_LOOK_BYTES } from "../../../host/net/wire/message-shapes.ts";
import { WireError } from "../../../host/net/wire/wire-error.ts";
import { BLEND_SHAPES } from "../../../kernel/formats/anatomy.ts";
import { lookOf } from "../../fixtures/milliner.ts";

const SEEDED = { seed: 12, numRuns: 150 };
const IDS = Array.from({ length: 300 }, (_, index) => `m:wear/w${index}`);

const fraction = fc.double({ min: 0, max: 1, noNaN: true });
const id = fc.constantFrom(...IDS);
const anyLook = fc
  .tuple(
    fc.array(
      fc.record(
        { wear: id, tints: fc.array(fc.nat(254), { minLength: 1, maxLength: 3 }), pattern: id },
        { requiredKeys: ["wear"] },
      ),
      { maxLength: 12, size: "max" },
    ),
    fc.record({
      heightM: fc.double({ min: 1.45, max: 2.1, noNaN: true }),
      morphs: fc.record({
        masc: fraction,
        weight: fraction,
        muscle: fraction,
        proportions: fraction,
      }),
      skin: fc.nat(255),
      face: fc.record({
        preset: fc.constantFrom(...FACE_PRESETS),
        morphs: fc.dictionary(fc.constantFrom(...BLEND_SHAPES), fraction, { maxKeys: 8 }),
      }),
    }),
  )
  .map(([items, body]) => lookOf(items, body));

function sized(sliders: number, items: number) {
  const morphs = Object.fromEntries(BLEND_SHAPES.slice(0, sliders).map((name) => [name, 0.5]));
  return encodeLook(lookOf(IDS.slice(0, items), { face: { preset: "plain", morphs } }), IDS);
}

test("a typical look is 86 bytes, and the largest is 160, which the wire allows", () => {
  expect([sized(4, 6).length, sized(8, 12).length, MAX_LOOK_BYTES]).toEqual([86, 160, 160]);
});

test("the bytes are laid out as documented", () => {
  const look = lookOf([{ wear: IDS[258], tints: [7], pattern: IDS[3] }, IDS[1]], {
    heightM: 2.1,
    morphs: { masc: 1, weight: 0, muscle: 0.2, proportions: 0.4 },
    skin: 9,
    face: { preset: "long", morphs: { tongueOut: 1, browDownLeft: 0.2 } },
  });
  expect([...encodeLook(look, IDS)]).toEqual([
    ...[255, 0, 51, 102, 255, 9, 2, 0, 0, 0],
    ...[2, 0, 51, 51, 255],
    ...[2, 2, 1, 0, 0, 7, 255, 255, 3, 0, 0, 0],
    ...[1, 0, 0, 0, 255, 255, 255, 255, 255, 255, 255],
  ]);
});

test("any look comes back to within half a step, and then to the same bytes and hash", () => {
  const holds = (look) => {
    const bytes = encodeLook(look, IDS);
    const back = decodeLook(bytes, IDS);
    const { body } = look;
    expect(back.outfit).toEqual(look.outfit);
    expect([back.body.skin, back.body.face.preset]).toEqual([body.skin, body.face.preset]);
    const gaps = [
      (back.body.heightM - body.heightM) / 0.65,
      ...Object.keys(body.morphs).map((name) => back.body.morphs[name] - body.morphs[name]),
      ...BLEND_SHAPES.map(
        (name) => (back.body.face.morphs?.[name] ?? 0) - (body.face.morphs[name] ?? 0),
      ),
    ];
    expect(Math.max(...gaps.map(Math.abs))).toBeLessThan(0.501 / 255);
    expect(encodeLook(back, IDS)).toEqual(bytes);
    const otherLock = IDS.toReversed();
    expect(hashLook(decodeLook(encodeLook(look, otherLock), otherLock))).toBe(hashLook(look));
  };
  fc.assert(fc.property(anyLook, holds), SEEDED);
});

test("the hash is of the canonical record at the wire's precision", () => {
  const morphs = { masc: 0.999, weight: 0.001, muscle: 0.2, proportions: 0 };
  const look = lookOf([{ wear: IDS[0], tints: [] }], {
    heightM: 1.451,
    morphs,
    face: { preset: "unheard of" },
  });
  const body = `{"base":"mpfb2","face":{"preset":"plain"},"heightM":1.45,"morphs":{"masc":1,"muscle":0.2,"proportions":0,"weight":0},"skin":0}`;
  const record = `{"body":${body},"outfit":{"items":[{"wear":"m:wear/w0"}]}}`;
  expect(hashLook(look)).toBe(`sha256:${createHash("sha256").update(record).digest("hex")}`);
  expect(hashLook({ ...look, body: { ...look.body, heightM: 1.452 } })).not.toBe(hashLook(look));
});

test.each([
  ["too few bytes", (bytes) => bytes.subarray(0, -1), /cut short/],
  ["too many", (bytes) => Uint8Array.of(...bytes, 0), /left over/],
  ["an unknown face", (bytes) => bytes.with(6, 6), /face 6, but there are only 6/],
  ["nine sliders", (bytes) => bytes.with(10, 9), /9 face sliders/],
  ["an unknown slider", (bytes) => bytes.with(11, 52), /face slider 52/],
  ["thirteen items", (bytes) => bytes.with(13, 13), /13 items/],
  [
    "wear outside the table",
    (bytes) => bytes.with(17, 128),
    /id 2147483648, but there are only 300/,
  ],
  ["a pattern outside it", (bytes) => bytes.with(21, 254), /id 4294967294/],
])("%s is refused", (_, spoil, reason) => {
  expect(() => decodeLook(spoil(sized(1, 1)), IDS)).toThrow(reason);
});

test("spoilt bytes are refused or give an adult", () => {
  const holds = (look, at, value) => {
    const bytes = encodeLook(look, IDS);
    let heightM = 1.45;
    try {
      heightM = decodeLook(bytes.with(at % bytes.length, value), IDS).body.heightM;
    } catch (error) {
      return error instanceof WireError;
    }
    return heightM >= 1.45 && heightM <= 2.1;
  };
  fc.assert(fc.property(anyLook, fc.nat(), fc.nat(255), holds), SEEDED);
});

test("every tint has a colour of its own, and the last 216 are the web's cube", () => {
  expect(new Set(Array.from({ length: 255 }, (_, index) => tintColour(index))).size).toBe(255);
  expect([39, 40, 45, 75, 254].map(tintColour)).toEqual([0, 0x33, 0x3300, 0x330000, 0xffffff]);
});
