import type { Pen, Span } from "../mesh/pen.ts";
import { MADE_OF, type Site } from "../site.ts";
import { FOLIAGE } from "../textures/foliage.ts";

/** Iron railings along x, seen from both sides. */
export function railings(pen: Pen, x: Span, y: Span, z = 0): void {
  const fullM = 2 * (y[1] - y[0]);
  const count = Math.ceil((x[1] - x[0]) / fullM);
  const lengthM = (x[1] - x[0]) / count;
  const [left, top, right, bottom] = FOLIAGE.railing.area;
  const bars = Math.max(1, Math.round((16 * lengthM) / fullM));
  const area = [left, top, left + ((right - left) * bars) / 16, bottom] as const;
  for (let n = 0; n < count; n++) {
    const [from, to] = [x[0] + n * lengthM, x[0] + (n + 1) * lengthM];
    pen.picture({ ...FOLIAGE.railing, area }, [from, to], y, z);
    pen.picture({ ...FOLIAGE.railing, area }, [to, from], y, z);
  }
}

/** Railings that nothing passes through. */
export function fence(site: Site, x: Span, heightM = 1.4): void {
  railings(site.trim, x, [0, heightM]);
  site.solidBox(MADE_OF.steel, x, [0, heightM], [-0.05, 0.05]);
}
