// Signwriting: an atlas of capitals in two faces, and words set from it.
import { linear, WHITE } from "../mesh/colour.ts";
import type { Picture } from "../mesh/materials.ts";
import type { Pen } from "../mesh/pen.ts";
import { FACES, type Face, fontOf, outlinesOf } from "../mesh/typefaces.ts";
import type { Image } from "../mesh/write-glb.ts";
import { ATLAS_PX, pictureAt } from "../textures/atlas.ts";
import { type Area, Canvas } from "../textures/canvas.ts";

const CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789&'.- ";
const CELL_PX = 93;
const CAPITAL_PX = 52;
const MARGIN_PX = 8;
const BASELINE_PX = 70;
const TRACKING = 0.08;

export interface Words {
  text: string;
  face: Face;
  hex: number;
  /** The capitals' height, which shrinks if the words would be wider than `maxWidthM`. */
  heightM: number;
  maxWidthM: number;
}

interface Letter {
  picture: Picture;
  /** In capital heights. */
  advance: number;
}

export class Lettering {
  readonly #canvas = new Canvas(ATLAS_PX, ATLAS_PX);
  readonly #letters = new Map<string, Letter>();

  constructor() {
    for (const face of FACES) {
      const font = fontOf(face);
      const sizePx = (CAPITAL_PX * font.unitsPerEm) / font.charToGlyph("H").getBoundingBox().y2;
      for (const character of CHARACTERS) {
        const glyph = font.charToGlyph(character);
        const advancePx = ((glyph.advanceWidth ?? 0) * sizePx) / font.unitsPerEm;
        const cell = this.#nextCell();
        const path = glyph.getPath(cell[0] + MARGIN_PX, cell[1] + BASELINE_PX, sizePx);
        this.#canvas.shape(outlinesOf(path, [0.25, 0.5, 0.75]), WHITE);
        const letter = { picture: pictureAt("lettering", cell), advance: advancePx / CAPITAL_PX };
        this.#letters.set(face + character, letter);
      }
    }
  }

  texture(): Image {
    return this.#canvas.toPng();
  }

  /** Centres the words on the pen's origin, facing +z. */
  write(pen: Pen, { text, face, hex, heightM, maxWidthM }: Words): void {
    const letters = [...text.toUpperCase()].map((character) => {
      const letter = this.#letters.get(face + character);
      if (!letter) throw new Error(`the town's lettering has no "${character}"`);
      return { character, ...letter };
    });
    const width = letters.reduce((sum, { advance }) => sum + advance + TRACKING, -TRACKING);
    const capitalM = Math.min(heightM, maxWidthM / width);
    const pixelM = capitalM / CAPITAL_PX;
    const top = BASELINE_PX * pixelM - capitalM / 2;
    let left = (-width * capitalM) / 2 - MARGIN_PX * pixelM;
    for (const { character, picture, advance } of letters) {
      const sideM = CELL_PX * pixelM;
      if (character !== " ")
        pen.picture(picture, [left, left + sideM], [top - sideM, top], 0.02, linear(hex));
      left += (advance + TRACKING) * capitalM;
    }
  }

  #nextCell(): Area {
    const columns = Math.floor(ATLAS_PX / CELL_PX);
    const index = this.#letters.size;
    return [(index % columns) * CELL_PX, Math.floor(index / columns) * CELL_PX, CELL_PX, CELL_PX];
  }
}
