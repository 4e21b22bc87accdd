import { imageMeta } from "image-meta";
import { DataTexture, NearestFilter, RepeatWrapping, SRGBColorSpace, Texture } from "three";
import { withCommas } from "../../../../kernel/formats/figures.ts";
import { namespaceOf } from "../../../../kernel/formats/names.ts";
import { Allowance } from "../allowance.ts";
import { MAX_IMAGE_SIDE, MOD_PIXELS } from "../limits.ts";
import { BadAsset, type Report, reasonOf } from "../problems.ts";

const DRAWN_TYPES = ["png", "jpg", "webp"];

/** Clamped by three.js to what the card can do. */
export const ANISOTROPY = 8;

/** The magenta and black that stands in for what could not be loaded. */
export function chequer(): Texture {
  const [magenta, black] = [
    [230, 30, 200, 255],
    [25, 25, 25, 255],
  ];
  const texture = new DataTexture(new Uint8Array([magenta, black, black, magenta].flat()), 2, 2);
  texture.colorSpace = SRGBColorSpace;
  texture.magFilter = NearestFilter;
  texture.wrapS = RepeatWrapping;
  texture.wrapT = RepeatWrapping;
  texture.needsUpdate = true;
  return texture;
}

/** Read from the header, because a small file can decode to gigabytes. */
function pixelsIn(bytes: Uint8Array): number {
  const { type, width, height } = imageMeta(bytes);
  if (!DRAWN_TYPES.includes(type ?? "")) {
    throw new BadAsset(`${type} images cannot be drawn. Save it as PNG, JPEG or WebP.`);
  }
  if (!(Math.max(width, height) <= MAX_IMAGE_SIDE)) {
    throw new BadAsset(
      `it is ${width} by ${height} pixels; the limit is ${MAX_IMAGE_SIDE} a side.`,
    );
  }
  return width * height;
}

/** Decodes each image once. */
export class Images {
  readonly #report: Report;
  readonly #pixels = new Allowance(MOD_PIXELS);
  readonly #decoded = new Map<string, Promise<Texture>>();
  readonly #textures: Texture[] = [];
  readonly #bitmaps: ImageBitmap[] = [];

  constructor(report: Report) {
    this.#report = report;
  }

  /** A texture of the caller's own, sharing its pixels. A bad image gives a chequer. */
  async texture(key: string, read: () => Uint8Array): Promise<Texture> {
    const pending = this.#decoded.get(key) ?? this.#decode(key, read);
    this.#decoded.set(key, pending);
    const texture = (await pending).clone();
    this.#textures.push(texture);
    return texture;
  }

  /** Sharp filtering is slow in software. */
  setSharp(isSharp: boolean): void {
    for (const texture of this.#textures) {
      texture.anisotropy = isSharp ? ANISOTROPY : 1;
      texture.needsUpdate = true;
    }
  }

  dispose(): void {
    for (const bitmap of this.#bitmaps) bitmap.close();
  }

  async #decode(key: string, read: () => Uint8Array): Promise<Texture> {
    try {
      const bytes = read();
      if (!this.#pixels.take(namespaceOf(key), pixelsIn(bytes))) {
        throw new BadAsset(`the mod's images pass ${withCommas(MOD_PIXELS)} pixels. Shrink some.`);
      }
      const bitmap = await createImageBitmap(new Blob([bytes.slice()]), {
        premultiplyAlpha: "none",
        colorSpaceConversion: "none",
      });
      this.#bitmaps.push(bitmap);
      const texture = new Texture(bitmap);
      texture.flipY = false;
      texture.anisotropy = ANISOTROPY;
      texture.wrapS = RepeatWrapping;
      texture.wrapT = RepeatWrapping;
      return texture;
    } catch (error) {
      this.#report(key, reasonOf(error));
      return chequer();
    }
  }
}
