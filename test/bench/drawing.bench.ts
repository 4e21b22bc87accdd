// The town's draw calls at street level, with the shadow and finishing passes.
import { findChromium, launchChromium, NO_CHROMIUM } from "../browser/chromium.ts";
import { stillOf } from "../browser/studio/still-frame.ts";
import { openStudio } from "../browser/studio/studio.ts";
import { playerAt } from "../fixtures/drawn-content.ts";
import { median, type Report } from "./measure.ts";

const TARGET_CALLS = 300;
const TITLE = `Drawing the town at street level, with 32 players (target: under ${TARGET_CALLS} calls)`;
/** The picture's size has no bearing on the calls; its 16:9 shape has. */
const WIDTH = 128;
/** It has the same passes and distances as the best, with smaller maps. */
const QUALITY = 3;
const PLAYERS = 32;
const HEADINGS = 8;
const PLACES = {
  spawn: [0, 0, 0],
  "high street": [-30, 0, -96],
  "bank steps": [0, 0, -100],
  park: [160, 0, 30],
  "Metro station": [-145, 0, -240],
  quay: [-20, 0, 405],
} as const;

/** With no looks given, each is dressed at random. */
function crowdRound([x, y, z]: readonly number[]) {
  return Array.from({ length: PLAYERS }, (_, slot) => {
    const [east, south] = [x + 4 * Math.sin(slot), z + (3 + slot / 4) * Math.cos(slot)];
    return playerAt({
      slot,
      entity: 2 ** 30 + slot,
      position: [east, y, south],
      eye: [east, y + 1.65, south],
    });
  });
}

export default async function drawing(): Promise<Report> {
  if (!findChromium()) return { title: TITLE, rows: [{ skipped: NO_CHROMIUM }] };
  const { content, frame } = await stillOf("town");
  const browser = await launchChromium();
  try {
    const studio = await openStudio(browser, content, WIDTH);
    await studio.show(frame);
    const rows: Report["rows"] = [];
    for (const [place, at] of Object.entries(PLACES)) {
      const nothingNew = { added: [], poses: new Float64Array() };
      await studio.show({ ...frame, ...nothingNew, players: crowdRound(at) });
      const shots = [];
      for (let heading = 0; heading < HEADINGS; heading++) {
        shots.push(
          await studio.shoot({ at, yawRad: (2 * Math.PI * heading) / HEADINGS, quality: QUALITY }),
        );
      }
      const calls = shots.map(({ drawCalls }) => drawCalls);
      rows.push({
        place,
        "median calls": median(calls),
        "most calls": Math.max(...calls),
        "most triangles": Math.max(...shots.map(({ triangles }) => triangles)),
      });
    }
    const faults = [...(await studio.problems()), ...studio.errors];
    if (faults.length > 0) throw new Error(`The town was not drawn whole:\n${faults.join("\n")}`);
    return { title: TITLE, rows };
  } finally {
    await browser.close();
  }
}
