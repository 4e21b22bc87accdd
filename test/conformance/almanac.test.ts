// The sandboxed clock against independent programs, through 2026. For each event that they predict,
// the clock is set just before and just after it, and must see the same event between the two.
import { readFileSync } from "node:fs";
import { createTidePredictor } from "@neaps/tide-predictor";
import * as Astronomy from "astronomy-engine";
import { expect, test } from "vitest";
import { onThePlane } from "../fixtures/living-world.ts";

const [START, END] = [new Date("2026-01-01T00:00Z"), new Date("2027-01-01T00:00Z")];
const TOWN = new Astronomy.Observer(54.98, -1.58, 0);
const DEGREE = Math.PI / 180;
/** How often the systems of the sky and of the tide run. */
const [SKY_TICKS, TIDE_TICKS] = [6, 13];

const world = await onThePlane(["clock"], { clock: { timeScale: 0 } });
world.step();
const read = (field: string) => world.sample(field, 0, 0);

function goTo(time: Date, minutesLater: number, ticks: number) {
  world.set(world.worldEntity, "calendar", { timeS: time.getTime() / 1000 + 60 * minutesLater });
  world.step(ticks);
}

/** How many minutes from `time` a value passes 0, which it must do within the margin. */
function minutesOut(time: Date, marginMinutes: number, ticks: number, value: () => number) {
  goTo(time, -marginMinutes, ticks);
  const before = value();
  goTo(time, marginMinutes, ticks);
  const after = value();
  expect(before * after, time.toISOString()).toBeLessThan(0);
  return Math.abs((marginMinutes * (before + after)) / (before - after));
}

function raisedBefore(events, endTick: number, withinTicks: number) {
  const event = events.find(({ tick }) => tick < endTick && tick >= endTick - withinTicks);
  expect(event).toBeDefined();
  return event;
}

function through2026(nextAfter: (time: Date) => Astronomy.AstroTime): Date[] {
  const times = [];
  for (
    let time = nextAfter(START).date;
    time < END;
    time = nextAfter(new Date(+time + 3.6e6)).date
  ) {
    times.push(time);
  }
  return times;
}

test.for([
  ["OnSunrise", 1],
  ["OnSunset", -1],
] as const)(
  "%s is within 2 minutes of astronomy-engine's",
  async ([event, direction], { annotate }) => {
    const times = through2026((from) =>
      Astronomy.SearchRiseSet(Astronomy.Body.Sun, TOWN, direction, from, 2),
    );
    expect(times).toHaveLength(365);
    const errors = times.map((time) => {
      const minutes = minutesOut(time, 2, SKY_TICKS, () => read("sun_altitude") + 0.833 * DEGREE);
      raisedBefore(world.events(event), world.tick, SKY_TICKS);
      return minutes;
    });
    await annotate(`At worst ${Math.max(...errors).toFixed(2)} minutes`);
  },
);

test("full moons are within 70 minutes of astronomy-engine's", async ({ annotate }) => {
  const times = through2026((from) => Astronomy.SearchMoonPhase(180, from, 40));
  expect(times).toHaveLength(13);
  const errors = times.map((time) =>
    minutesOut(time, 70, SKY_TICKS, () => read("moon_phase") - 0.5),
  );
  await annotate(`At worst ${Math.max(...errors).toFixed(1)} minutes`);
});

test.for([
  ["sun", Astronomy.Body.Sun, 0.03],
  ["moon", Astronomy.Body.Moon, 0.25],
] as const)("the %s is where astronomy-engine has it", ([name, body, degrees]) => {
  for (let time = START; time < END; time = new Date(+time + 41 * 3.6e6)) {
    goTo(time, 0, SKY_TICKS);
    const { ra, dec } = Astronomy.Equator(body, time, TOWN, true, true);
    const { altitude, azimuth } = Astronomy.Horizon(time, TOWN, ra, dec);
    const aside =
      Math.sin((read(`${name}_azimuth`) - azimuth * DEGREE) / 2) * 2 * Math.cos(altitude * DEGREE);
    expect(Math.hypot(read(`${name}_altitude`) - altitude * DEGREE, aside) / DEGREE).toBeLessThan(
      degrees,
    );
  }
});

test("high and low water are within 4.2 minutes and 0.12 m of @neaps/tide-predictor's", async ({
  annotate,
}) => {
  const station = JSON.parse(readFileSync(new URL("north-shields.json", import.meta.url), "utf8"));
  const turns = createTidePredictor(station.constituents).getExtremesPrediction({
    start: START,
    end: END,
  });
  expect(turns.length).toBeGreaterThan(1400);
  const spans = turns.map(({ time }) => {
    const minutes = minutesOut(time, 4.2, TIDE_TICKS, () => read("tide_rate"));
    return { minutes, endTick: world.tick };
  });
  const [highs, lows] = [world.events("OnTideHigh"), world.events("OnTideLow")];
  const errorsM = turns.map(({ level, high }, at) => {
    const { values } = raisedBefore(high ? highs : lows, spans[at].endTick, TIDE_TICKS);
    return Math.abs(values.heightM - level);
  });
  const [worstMinutes, worstM] = [spans.map(({ minutes }) => minutes), errorsM].map((all) =>
    Math.max(...all),
  );
  expect(worstM).toBeLessThan(0.12);
  await annotate(`At worst ${worstMinutes.toFixed(2)} minutes and ${worstM.toFixed(3)} m`);
});
