// Fits the weather's monthly tables to Durham's means, and writes assembly/climate/durham.ts:
//
//   npx tsx mods/weather/fit/fit.mjs
//
// A month's table is the estimated chances below, with two dials. One scales the chances that rain
// begins, and the other those of the sky clearing. They are turned until the chain's stationary
// distribution gives that month's rain and sunshine. Nothing is simulated, so no seed is favoured.
import { writeFileSync } from "node:fs";
import {
  cloudOf,
  HAAR_CHILL_C,
  REGIMES,
  regimeNamed,
  swingUnder,
} from "../assembly/climate/regimes.ts";
import { DURHAM, LATITUDE } from "./durham.mjs";

const DAYS = [31, 28.25, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/** The chance in an hour that one regime gives way to another. */
const CHANCES = {
  clear: { fair: 0.1, overcast: 0.01, fog: 0.008, haar: 0.005 },
  fair: { clear: 0.04, overcast: 0.08, showers: 0.035, thunder: 0.0006, fog: 0.002, haar: 0.003 },
  overcast: { fair: 0.06, drizzle: 0.025, rain: 0.022, gale: 0.0015, fog: 0.002, haar: 0.002 },
  drizzle: { overcast: 0.25, rain: 0.08 },
  rain: { fair: 0.04, overcast: 0.16, drizzle: 0.06, showers: 0.06, gale: 0.006 },
  showers: { fair: 0.4, overcast: 0.2, thunder: 0.006 },
  thunder: { overcast: 0.4, showers: 0.5 },
  gale: { fair: 0.04, overcast: 0.07, rain: 0.04 },
  fog: { clear: 0.03, fair: 0.05, overcast: 0.12 },
  haar: { fair: 0.08, overcast: 0.08 },
};

/** Estimates too: these multiply the chances of entering a regime, from January. */
const SEASONS = {
  thunder: [0.1, 0.1, 0.3, 0.7, 1.7, 2.2, 2.5, 2.2, 1.2, 0.5, 0.2, 0.1],
  gale: [2.2, 2, 1.4, 0.6, 0.3, 0.2, 0.1, 0.2, 0.6, 1, 1.5, 2],
  fog: [1.7, 1.4, 1, 0.6, 0.3, 0.2, 0.2, 0.4, 1, 1.6, 1.9, 1.8],
  haar: [0, 0, 0.3, 1.5, 2, 2, 1.6, 1.3, 1, 0.3, 0, 0],
};

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const meanOf = (shares, figure) => sum(REGIMES.map((regime, at) => shares[at] * figure(regime)));

function tableFor(month, { wetness, brightness }) {
  return REGIMES.map((from, row) => {
    const chances = REGIMES.map((to) => {
      const begins = from.fallMmH === 0 && to.fallMmH > 0;
      const clears = from.fallMmH === 0 && to.fallMmH === 0 && cloudOf(to) < cloudOf(from) - 0.25;
      const dials = (begins ? wetness : 1) * (clears ? brightness : 1);
      return (CHANCES[from.name][to.name] ?? 0) * (SEASONS[to.name]?.[month] ?? 1) * dials;
    });
    return chances.with(row, 1 - sum(chances));
  });
}

/** The share of all hours that each regime has in the long run. */
function stationary(table) {
  let shares = table.map(() => 1 / table.length);
  for (let hour = 0; hour < 300; hour++) {
    shares = shares.map((_, to) => sum(shares.map((share, from) => share * table[from][to])));
  }
  return shares;
}

function daylightH(month) {
  const dayOfYear = sum(DAYS.slice(0, month)) + DAYS[month] / 2;
  const declination = -0.409 * Math.cos((2 * Math.PI * (dayOfYear + 10)) / 365.25);
  const halfDayRad = Math.acos(-Math.tan((LATITUDE * Math.PI) / 180) * Math.tan(declination));
  return (DAYS[month] * 24 * halfDayRad) / Math.PI;
}

function fitMonth({ maxC, minC, rainMm, sunH }, month) {
  const dials = { wetness: 1, brightness: 1 };
  for (let round = 0; round < 200; round++) {
    const table = tableFor(month, dials);
    const shares = stationary(table);
    const tooDry = rainMm / (DAYS[month] * 24 * meanOf(shares, ({ fallMmH }) => fallMmH));
    const tooDull = sunH / (daylightH(month) * (1 - meanOf(shares, cloudOf)));
    if (Math.abs(tooDry - 1) + Math.abs(tooDull - 1) < 1e-4) {
      const meanC = (maxC + minC) / 2 + HAAR_CHILL_C * shares[regimeNamed("haar")];
      return { table, meanC, swingC: (maxC - minC) / 2 / swingUnder(meanOf(shares, cloudOf)) };
    }
    dials.wetness *= tooDry;
    dials.brightness *= tooDull;
  }
  throw new Error(`No table gives month ${month + 1} its rain and sunshine.`);
}

/** The temperatures for the middle of each month, such that straight lines between them keep the means. */
function middlesFor(means) {
  let middles = means;
  for (let round = 0; round < 30; round++) {
    const neighbours = (month) => middles.at(month - 1) + middles[(month + 1) % 12];
    middles = means.map((meanC, month) => (8 * meanC - neighbours(month)) / 6);
  }
  return middles;
}

function monthText({ table, swingC }, middleC) {
  const rows = table.map(
    (row) => `    [${row.map((chance) => Math.round(chance * 10_000)).join(", ")}],\n`,
  );
  return `  new Month(${middleC.toFixed(2)}, ${swingC.toFixed(2)}, [\n${rows.join("")}  ]),\n`;
}

const months = DURHAM.map(fitMonth);
const middles = middlesFor(months.map(({ meanC }) => meanC));
writeFileSync(
  new URL("../assembly/climate/durham.ts", import.meta.url),
  `// Written by fit/fit.mjs from the Met Office's figures for Durham (Crown copyright). Do not edit.
import { Month } from "./month";

export const MONTHS: Month[] = [
${months.map((month, at) => monthText(month, middles[at])).join("")}];
`,
);
