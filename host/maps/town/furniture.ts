// Fixed street furniture. Each piece stands on a pavement and faces +z, towards the road.

import type { Vec3 } from "../../../kernel/space/pose.ts";
import { IRON } from "../features/masonry.ts";
import { grounded, paint } from "../mesh/materials.ts";
import type { Pen, Span } from "../mesh/pen.ts";
import { ALL_SIDES, around, box, lathe } from "../mesh/shapes.ts";
import { MADE_OF, type Site } from "../site.ts";
import type { Works } from "./works.ts";

const RED = paint("plain", 0xb3201c);
const ENAMEL = paint("plain", 0xf0eee6);

export function namePlate(works: Works, { trim }: Site, name: string): void {
  for (const x of [-0.7, 0.7]) box(trim, IRON, around(x, 0.07), [0, 1.05], [-0.07, 0]);
  box(trim, IRON, around(0, 1.6), [0.74, 1.04], [0, 0.02]);
  trim.upright(ENAMEL, around(0, 1.55), [0.765, 1.015], 0.03);
  const words = { text: name, face: "sans", hex: 0x18181a, heightM: 0.14, maxWidthM: 1.4 } as const;
  works.lettering.write(trim.at([0, 0.89, 0.02]), words);
}

export function pillarBox(site: Site): void {
  const { trim } = site;
  lathe(
    trim,
    IRON,
    [0, 0],
    [
      [0.3, 0],
      [0.3, 0.28],
      [0.26, 0.3],
    ],
    12,
  );
  lathe(
    trim,
    RED,
    [0, 0],
    [
      [0.26, 0.3],
      [0.26, 1.3],
      [0.32, 1.35],
      [0.32, 1.42],
      [0.2, 1.53],
      [0, 1.57],
    ],
    12,
  );
  box(trim, IRON, around(0, 0.24), [1.16, 1.21], [0, 0.27], "frl");
  box(trim, ENAMEL, around(0, 0.14), [0.85, 1.05], [0, 0.262], "f");
  site.solidBox(MADE_OF.steel, around(0, 0.5), [0, 1.5], around(0, 0.5));
}

export function beacon(site: Site): void {
  for (let n = 0; n < 8; n++)
    lathe(
      site.trim,
      n % 2 === 0 ? IRON : ENAMEL,
      [0, 0],
      [
        [0.055, n * 0.33],
        [0.055, (n + 1) * 0.33],
      ],
      6,
    );
  const globe: Span[] = [
    [0.05, 2.62],
    [0.16, 2.7],
    [0.19, 2.82],
    [0.14, 2.95],
    [0, 3],
  ];
  lathe(site.trim, paint("plain", 0xffb020), [0, 0], globe);
  site.solidBox(MADE_OF.steel, around(0, 0.11), [0, 3], around(0, 0.11));
}

export function busShelter(works: Works, site: Site): void {
  const { trim } = site;
  const frame = paint("plain", 0x27403a);
  for (const x of [-2, 0, 2]) box(trim, frame, around(x, 0.08), [0, 2.4], [-0.74, -0.66]);
  box(trim, frame, around(0, 4.3), [2.4, 2.66], [-0.8, 0.8], ALL_SIDES);
  box(trim, grounded(paint("plain", 0x9fb2b0)), around(0, 4), [0.2, 1.1], [-0.72, -0.68]);
  box(trim, RED, around(0, 3), [0.6, 0.66], [-0.66, -0.36], "frltu");
  site.solidBox(MADE_OF.steel, around(0, 4.1), [0, 2.4], [-0.74, -0.66]);
  site.solidBox(MADE_OF.steel, around(0, 4.3), [2.4, 2.66], [-0.8, 0.8]);
  const words = {
    text: "Bus stop",
    face: "sans",
    hex: 0xf0eee6,
    heightM: 0.16,
    maxWidthM: 3,
  } as const;
  works.lettering.write(trim.at([0, 2.53, 0.8]), words);
}

export function litterBin(site: Site): void {
  lathe(
    site.trim,
    IRON,
    [0, 0],
    [
      [0.27, 0],
      [0.27, 0.7],
    ],
  );
  lathe(
    site.trim,
    paint("plain", 0xc0a050),
    [0, 0],
    [
      [0.27, 0.7],
      [0.27, 0.76],
    ],
  );
  lathe(
    site.trim,
    IRON,
    [0, 0],
    [
      [0.27, 0.76],
      [0.27, 0.95],
      [0.15, 1.07],
      [0, 1.1],
    ],
  );
  site.solidBox(MADE_OF.steel, around(0, 0.5), [0, 1.05], around(0, 0.5));
}

const FLAG_COLOURS = [0xd03a30, 0xf0eee6, 0x2c5aa8, 0xf0c030].map((hex) => paint("plain", hex));

/** Strung across the high street, which runs along x, between the shops on either side. */
export function bunting(pen: Pen): void {
  const flags = 36;
  const onString = (n: number): Vec3 => {
    const across = (2 * n) / flags - 1;
    return [across * 2, 6.1 + 1.1 * across * across, across * 10];
  };
  for (let n = 0; n < flags; n++) {
    const [from, to, [x, y, z]] = [onString(n), onString(n + 1), onString(n + 0.5)];
    const corners: Vec3[] = [from, to, [x, y - 0.42, z]];
    pen.face(FLAG_COLOURS[n % FLAG_COLOURS.length], corners);
    pen.face(FLAG_COLOURS[n % FLAG_COLOURS.length], corners.toReversed());
  }
}

/** The bare earth round a street tree. */
export function treePit({ trim }: Site): void {
  trim.level(paint("gravel", 0x70604c), around(0, 1.1), around(0, 1), 0.015);
}
