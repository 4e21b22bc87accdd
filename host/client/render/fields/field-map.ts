import { DataTexture, LinearFilter, Vector3 } from "three";
import { CELLS_PER_SIDE } from "../../../../kernel/fields/field-grid.ts";
import type { ShownField } from "../../../runtime/frames/shown-fields.ts";
import type { Fields, KnownTile } from "./fields.ts";

const SIDE = 128;
const CHANNELS = 4;

/** A field, and the value of it that fills a channel. */
export type Channel = readonly [field: ShownField, full: number];

/** Up to four fields round the camera, as a texture. Its rim holds their backgrounds. */
export class FieldMap {
  readonly #pixels = new Uint8ClampedArray(SIDE * SIDE * CHANNELS);
  readonly texture = new DataTexture(new Uint8Array(this.#pixels.buffer), SIDE, SIDE);
  /** The x and z of its north-west corner, and its width, in metres. */
  readonly area = new Vector3();
  /** Nothing on it is above zero. */
  isBlank = true;
  readonly #texelM: number;
  readonly #channels: readonly Channel[];
  #painted = "";

  constructor(texelM: number, channels: readonly Channel[]) {
    this.#texelM = texelM;
    this.#channels = channels;
    this.texture.magFilter = LinearFilter;
    this.texture.minFilter = LinearFilter;
  }

  update(fields: Fields, viewpoint: Vector3): void {
    const [sideM, stepM] = [SIDE * this.#texelM, CELLS_PER_SIDE * this.#texelM];
    const cornerOf = (metres: number): number => Math.round(metres / stepM) * stepM - sideM / 2;
    this.area.set(cornerOf(viewpoint.x), cornerOf(viewpoint.z), sideM);
    const wanted = [
      ...this.area,
      ...this.#channels.map(([field]) => fields.versionOf(field)),
    ].join();
    if (wanted === this.#painted) return;
    this.#painted = wanted;

    const pixels = this.#pixels;
    for (const [channel, [field, full]] of this.#channels.entries()) {
      const background = (255 * fields.backgrounds[field]) / full;
      for (let at = channel; at < pixels.length; at += CHANNELS) pixels[at] = background;
      for (const tile of fields.tilesOf(field)) this.#paint(tile, channel, 255 / full);
    }
    this.isBlank = new Uint32Array(pixels.buffer).every((pixel) => pixel === 0);
    this.texture.needsUpdate = true;
  }

  #paint({ x, z, cellM, cells }: KnownTile, channel: number, scale: number): void {
    const texelsPerCell = cellM / this.#texelM;
    const width = CELLS_PER_SIDE * texelsPerCell;
    const left = x * width - this.area.x / this.#texelM;
    const top = z * width - this.area.y / this.#texelM;
    const right = Math.min(left + width, SIDE - 1);
    const bottom = Math.min(top + width, SIDE - 1);
    for (let row = Math.max(Math.ceil(top), 1); row < bottom; row++) {
      const first = Math.floor((row - top) / texelsPerCell) * CELLS_PER_SIDE;
      for (let column = Math.max(Math.ceil(left), 1); column < right; column++) {
        const cell = cells[first + Math.floor((column - left) / texelsPerCell)];
        this.#pixels[(row * SIDE + column) * CHANNELS + channel] = cell * scale;
      }
    }
  }
}
