import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import opentype from "opentype.js";

const FILES = {
  sans: "@fontsource/oswald/files/oswald-latin-600-normal.woff",
  serif: "@fontsource/libre-baskerville/files/libre-baskerville-latin-700-normal.woff",
};

export type Face = keyof typeof FILES;
export const FACES = Object.keys(FILES) as Face[];

export function fontOf(face: Face): opentype.Font {
  const bytes = readFileSync(createRequire(import.meta.url).resolve(FILES[face]));
  return opentype.parse(new Uint8Array(bytes).buffer);
}

/** Each curve is sampled at `stops`, which lie between 0 and 1. */
export function outlinesOf(path: opentype.Path, stops: readonly number[]): [number, number][][] {
  const outlines: [number, number][][] = [];
  for (const command of path.commands) {
    if (command.type === "Z") continue;
    if (command.type === "M") outlines.push([]);
    const outline = outlines[outlines.length - 1];
    if (command.type === "Q") {
      const [x, y] = outline[outline.length - 1];
      for (const t of stops) {
        const [a, b, c] = [(1 - t) * (1 - t), 2 * t * (1 - t), t * t];
        outline.push([
          a * x + b * command.x1 + c * command.x,
          a * y + b * command.y1 + c * command.y,
        ]);
      }
    }
    outline.push([command.x, command.y]);
  }
  return outlines;
}
