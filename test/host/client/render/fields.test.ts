import { readFileSync } from "node:fs";
import { Vector3 } from "three";
import { expect, test } from "vitest";
import { levelsFor } from "../../../../host/client/audio/weather-sound.ts";
import { Flash } from "../../../../host/client/render/air/flash.ts";
import { paletteFor, towards } from "../../../../host/client/render/air/palette.ts";
import { FieldMap } from "../../../../host/client/render/fields/field-map.ts";
import { Fields } from "../../../../host/client/render/fields/fields.ts";
import { FIELD_DEFAULTS, SHOWN_FIELDS } from "../../../../host/runtime/frames/shown-fields.ts";
import { frameWith } from "../../../fixtures/drawn-content.ts";

const palette = (fields = {}) => paletteFor({ ...FIELD_DEFAULTS, ...fields });
const documentOf = (field) => JSON.parse(readFileSync(`content/core/field/${field}.json`, "utf8"));
const NIGHT = { sun_altitude: -0.5, ambient_light: 0.001 };

/** Snow everywhere, but for the cell from (-32, 0) to (-30, 2). */
function meltedCell() {
  const cells = new Float32Array(256).fill(1).fill(0, 0, 1);
  const fields = new Fields();
  const tiles = [{ field: "snow_cover", x: -1, z: 0, cellM: 2, cells }];
  fields.apply({ isFresh: true, backgrounds: { snow_cover: 1 }, tiles });
  return fields;
}

test("the page starts from core's defaults", () => {
  const defaults = SHOWN_FIELDS.map((field) => [
    field,
    expect.closeTo(documentOf(field).default, 3),
  ]);
  expect(FIELD_DEFAULTS).toEqual(Object.fromEntries(defaults));
});

test("a sample blends the cells round it, and a fresh frame forgets them", () => {
  const fields = meltedCell();
  const along = () => [-33, -32, -31, -29.5].map((x) => fields.sample("snow_cover", { x, z: 1 }));
  expect(along()).toEqual([1, 0.5, 0, 0.75]);
  fields.apply({ isFresh: true, backgrounds: { snow_cover: 1 }, tiles: [] });
  expect(along()).toEqual([1, 1, 1, 1]);
});

test("a map has each cell in its place, until the tile goes", () => {
  const [fields, map] = [meltedCell(), new FieldMap(2, [["snow_cover", 1]])];
  const bare = () => {
    map.update(fields, new Vector3(40, 0, -20));
    const { data, width } = map.texture.image;
    const texels = [...Array(width * width).keys()].filter((texel) => data[4 * texel] === 0);
    return texels.map((n) => [
      map.area.x + 2 * (n % width),
      map.area.y + 2 * Math.floor(n / width),
    ]);
  };
  expect(bare()).toEqual([[-32, 0]]);
  const tiles = [{ field: "snow_cover", x: -1, z: 0, cellM: 2 }];
  fields.apply({ isFresh: false, backgrounds: { snow_cover: 1 }, tiles });
  expect(bare()).toEqual([]);
});

test("bearings run clockwise from north, which is -z", () => {
  expect(towards(0, 0).z).toBeCloseTo(-1);
  expect(towards(Math.PI / 3, Math.PI / 2).toArray()).toEqual(
    [0.5, 0.866, 0].map((one) => expect.closeTo(one)),
  );
});

test("the light follows the lux, even in an eclipse, and never fails altogether", () => {
  const greens = [1e4, 100, 1, 0].map((lux) => palette({ ambient_light: lux }).skylight.g);
  expect(greens).toEqual([...new Set(greens)].sort((a, b) => b - a));
  expect(greens[3]).toBeGreaterThan(greens[0] / 10);
});

test("a full moon casts shadows on a clear night, and a new or hidden one casts none", () => {
  const moonlight = (more) =>
    palette({ ...NIGHT, moon_altitude: 0.5, cloud: 0, ...more }).directLight.b;
  expect(moonlight({ moon_phase: 0.5 })).toBeGreaterThan(0.3);
  expect([moonlight({ moon_phase: 0 }), moonlight({ cloud: 1 })]).toEqual([0, 0]);
});

test("more stars come out in a power cut, and none by day", () => {
  expect(palette({ ...NIGHT, mains: 0 }).starlight).toBeGreaterThan(palette(NIGHT).starlight);
  expect(palette().starlight).toBe(0);
});

test("about a fiftieth of the light gets through from as far as the visibility", () => {
  const depth = 50 * palette({ visibility: 50 }).hazePerM;
  expect(Math.exp(-depth * depth)).toBeCloseTo(0.02, 2.5);
});

test("no field at either of its bounds gives a colour or a sound that is not a number", () => {
  for (const field of SHOWN_FIELDS) {
    const { min = -3e38, max = 3e38 } = documentOf(field);
    for (const value of [min, max]) {
      const shown = [palette({ [field]: value }), levelsFor({ ...FIELD_DEFAULTS, [field]: value })];
      const numbers = shown
        .flatMap(Object.values)
        .flatMap((one) => (typeof one === "number" ? [one] : [...one]));
      expect(numbers.every(Number.isFinite), `${field} at ${value}`).toBe(true);
    }
  }
});

test("a strobe flashes the sky once a second at most, and only a thundery one", () => {
  const flashesIn = (lightning) => {
    const flash = new Flash();
    const fields = { backgrounds: { lightning } };
    return [...Array(120).keys()].filter((tick) => {
      flash.apply(
        frameWith({ tick, fields, held: tick % 2 ? [] : [{ kind: "light", rangeM: 100 }] }),
      );
      const lit = palette(NIGHT);
      flash.brighten(lit, 10);
      return lit.skylight.b > 0.7;
    });
  };
  expect([flashesIn(1), flashesIn(0)]).toEqual([[0, 60], []]);
});
