// Triangles over a form, which make both the bare body and the official clothes.
import type { Vec3 } from "../../../kernel/space/pose.ts";
import type { Form, Ring } from "./forms.ts";

export interface Patch {
  positions: number[];
  indices: number[];
}

/** Rows go upwards, and each runs from the front towards +x and on round. */
export function sheet(rows: Vec3[][], isClosed = true): Patch {
  const width = rows[0].length;
  const indices: number[] = [];
  for (let first = 0; first < (rows.length - 1) * width; first += width) {
    for (let column = 0; column < (isClosed ? width : width - 1); column++) {
      const [here, next] = [first + column, first + ((column + 1) % width)];
      indices.push(here, here + width, next, next, here + width, next + width);
    }
  }
  return { positions: rows.flat(2), indices };
}

export function ringAt({ rings }: Form, y: number): Ring {
  const above = rings.findIndex(([height]) => height >= y);
  const upper = above < 0 ? rings.length - 1 : Math.max(1, above);
  const [from, to] = [rings[upper - 1], rings[upper]];
  const share = Math.min(1, Math.max(0, (y - from[0]) / (to[0] - from[0])));
  const between = (at: number): number => (from[at] ?? 0) * (1 - share) + (to[at] ?? 0) * share;
  return [y, between(1), between(2), between(3)];
}

/** An angle of 0 is the front. */
export function pointOn(form: Form, [y, across, deep, back = 0]: Ring, angleRad: number): Vec3 {
  const { squareness = 2, place } = form;
  const [sine, cosine] = [Math.sin(angleRad), Math.cos(angleRad)];
  const reach =
    (Math.abs(sine) ** squareness + Math.abs(cosine) ** squareness) ** (-1 / squareness);
  const point: Vec3 = [across * sine * reach, y, back - deep * cosine * reach];
  return place?.(point) ?? point;
}

export function anglesRound({ sides }: Form): number[] {
  return Array.from({ length: sides }, (_, corner) => (2 * Math.PI * corner) / sides);
}

/** Its whole surface, or only between some angles. */
export function skinOf(form: Form, angles?: number[]): Patch {
  const columns = angles ?? anglesRound(form);
  const rows = form.rings.map((ring) => columns.map((angle) => pointOn(form, ring, angle)));
  return sheet(rows, angles === undefined);
}

const EGG_RINGS = 4;

/** A rounded lump, with half its size along each axis. */
export function lump([x, y, z]: Vec3, [across, up, deep]: Vec3, squareness = 2): Patch {
  const rings = Array.from({ length: EGG_RINGS + 2 }, (_, rank): Ring => {
    const angleRad = (Math.PI * rank) / (EGG_RINGS + 1);
    const rise = -Math.cos(angleRad);
    const girth = (1 - Math.abs(rise) ** squareness) ** (1 / squareness);
    return [y + up * rise, across * girth, deep * girth, z];
  });
  const place = (point: Vec3): Vec3 => [point[0] + x, point[1], point[2]];
  return skinOf({ rings, sides: squareness > 2 ? 12 : 8, squareness, place });
}

export function joinPatches(patches: Patch[]): Patch {
  const joined: Patch = { positions: [], indices: [] };
  for (const { positions, indices } of patches) {
    const first = joined.positions.length / 3;
    joined.positions.push(...positions);
    joined.indices.push(...indices.map((index) => first + index));
  }
  return joined;
}
