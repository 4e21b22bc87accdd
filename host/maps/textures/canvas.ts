import { encode as encodePng } from "fast-png";
import jpeg from "jpeg-js";
import type { Rgb } from "../mesh/colour.ts";
import type { Image } from "../mesh/write-glb.ts";

/** In pixels. */
export type Area = readonly [left: number, top: number, width: number, height: number];
export type Outline = readonly (readonly [x: number, y: number])[];

/** A colour, or the colour at each point of a shape, given in fractions of its size. */
export type Ink = Rgb | ((across: number, down: number) => Rgb);

const SCANS_PER_PIXEL = 4;

/** An sRGB image that starts transparent. Drawing wraps round its edges, so that it tiles. */
export class Canvas {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8ClampedArray;

  /** `bleed` is the colour of the transparent pixels, which shows at edges when filtered. */
  constructor(width: number, height: number, bleed: Rgb = [1, 1, 1]) {
    this.width = width;
    this.height = height;
    this.pixels = new Uint8ClampedArray(width * height * 4);
    for (let at = 0; at < this.pixels.length; at += 4)
      for (let channel = 0; channel < 3; channel++)
        this.pixels[at + channel] = bleed[channel] * 255;
  }

  get whole(): Area {
    return [0, 0, this.width, this.height];
  }

  fill([left, top, width, height]: Area, ink: Ink, opacity = 1): void {
    for (let y = Math.round(top); y < Math.round(top + height); y++) {
      for (let x = Math.round(left); x < Math.round(left + width); x++) {
        const colour =
          typeof ink === "function" ? ink((x - left) / width, (y - top) / height) : ink;
        this.#blend(x, y, colour, opacity);
      }
    }
  }

  /** A shadow that fades from the top of an area to its bottom. */
  fade([left, top, width, height]: Area, strength: number): void {
    for (let y = 0; y < height; y++)
      this.fill([left, top + y, width, 1], [0, 0, 0], strength * (1 - y / height));
  }

  oval([left, top, width, height]: Area, colour: Rgb, opacity = 1): void {
    const outline = Array.from({ length: 32 }, (_, n) => {
      const angle = (n * Math.PI) / 16;
      const [across, down] = [(1 + Math.cos(angle)) / 2, (1 + Math.sin(angle)) / 2];
      return [left + width * across, top + height * down] as const;
    });
    this.shape([outline], colour, opacity);
  }

  /** Fills closed outlines by the non-zero rule, with smooth edges. */
  shape(outlines: readonly Outline[], colour: Rgb, opacity = 1): void {
    const heights = outlines.flat().map(([, y]) => y);
    for (let y = Math.floor(Math.min(...heights)); y < Math.max(...heights); y++) {
      const cover = new Map<number, number>();
      for (let scan = 0.5; scan < SCANS_PER_PIXEL; scan++) {
        for (const [from, to] of spansAt(outlines, y + scan / SCANS_PER_PIXEL)) {
          for (let x = Math.floor(from); x < to; x++)
            cover.set(x, (cover.get(x) ?? 0) + Math.min(to, x + 1) - Math.max(from, x));
        }
      }
      for (const [x, sum] of cover) this.#blend(x, y, colour, (opacity * sum) / SCANS_PER_PIXEL);
    }
  }

  /** Multiplies every pixel's brightness. */
  weather(factorAt: (x: number, y: number) => number): void {
    for (let y = 0, at = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++, at += 4) {
        const factor = factorAt(x / this.width, y / this.height);
        for (let channel = 0; channel < 3; channel++) this.pixels[at + channel] *= factor;
      }
    }
  }

  toJpeg(quality = 78): Image {
    const { data } = jpeg.encode({ ...this, data: this.pixels }, quality);
    return { mimeType: "image/jpeg", bytes: new Uint8Array(data) };
  }

  /** Keeps 16 levels of each channel, which halves the file. */
  toPng(): Image {
    const { width, height } = this;
    const pixels = this.pixels.map((value) => Math.round(value / 17) * 17);
    return { mimeType: "image/png", bytes: encodePng({ width, height, data: pixels }) };
  }

  #blend(x: number, y: number, colour: Rgb, opacity: number): void {
    const { pixels, width, height } = this;
    const at = 4 * (((y + height) % height) * width + ((x + width) % width));
    for (let channel = 0; channel < 3; channel++)
      pixels[at + channel] += (colour[channel] * 255 - pixels[at + channel]) * opacity;
    pixels[at + 3] += (255 - pixels[at + 3]) * opacity;
  }
}

function spansAt(outlines: readonly Outline[], y: number): [from: number, to: number][] {
  const crossings: { x: number; turn: number }[] = [];
  for (const outline of outlines) {
    for (const [n, [x0, y0]] of outline.entries()) {
      const [x1, y1] = outline[(n + 1) % outline.length];
      if (y0 <= y === y1 <= y) continue;
      crossings.push({ x: x0 + ((y - y0) * (x1 - x0)) / (y1 - y0), turn: Math.sign(y1 - y0) });
    }
  }
  crossings.sort((a, b) => a.x - b.x);
  let winding = 0;
  return crossings.flatMap(({ x, turn }, n) => {
    winding += turn;
    return winding === 0 ? [] : [[x, crossings[n + 1].x]];
  });
}
