// From a look to the triangles of one dressed body.
import { type BufferGeometry, Color, type Material } from "three";
import type { Region } from "../../../../kernel/formats/anatomy.ts";
import type { Look, WornItem } from "../../../looks/look.ts";
import { tintColour } from "../../../looks/palette.ts";
import type { Wear } from "../../../looks/wardrobe.ts";
import { WEAR } from "../limits.ts";
import { bareBody, skinColour } from "./bare-body.ts";
import type { Garments } from "./garments.ts";
import type { Physique } from "./physique.ts";
import type { Swatch } from "./swatch.ts";

/** In the pose of the mannequin, with a figure's own bones. */
export type Costume = { geometry: BufferGeometry; material: Material }[];

export interface Worn {
  wear: Wear;
  item: WornItem;
  swatches: Swatch[];
}

const TOPS = ["top_inner", "top_outer"];
const BELOW_ALL_WEAR = -1;

/** Accessories past their limit are left off. */
export function wornAt(garments: Garments, look: Look, distanceM: number): Worn[] {
  let verticesLeft = WEAR.accessoryVertices;
  return garments.wardrobe
    .shown(look)
    .map((one) => ({ ...one, swatches: garments.swatchesOf(one.wear, distanceM) }))
    .filter(({ wear, swatches }) => {
      if (wear.slot !== "accessory") return true;
      for (const { vertices } of swatches) verticesLeft -= vertices;
      return verticesLeft >= 0;
    });
}

/** A team's colour takes the place of the first tint of each top. */
export function costumeOf(
  garments: Garments,
  { body }: Look,
  worn: Worn[],
  physique: Physique,
  team: Color | undefined,
): Costume {
  const skin = skinColour(body.skin);
  const hiddenAt = (layer: number): Set<Region> =>
    new Set(worn.flatMap(({ wear }) => (wear.layer > layer && wear.hides) || []));
  const colourOf = ({ dye }: Swatch, over?: Worn): Color => {
    if (dye.takes === "skin") return skin;
    if (dye.takes === undefined || !over) return dye.colour;
    if (team && dye.takes === 0 && TOPS.includes(over.wear.slot)) return team;
    const tint = over.item.tints?.[dye.takes];
    return tint === undefined ? dye.colour : new Color(tintColour(tint));
  };
  const tailor = (swatches: Swatch[], over?: Worn): Costume => {
    const hidden = hiddenAt(over?.wear.layer ?? BELOW_ALL_WEAR);
    return swatches.map((swatch) => {
      const pattern = swatch.dye.takes === 0 ? garments.patterned(over?.item.pattern) : undefined;
      return {
        geometry: swatch.fit(physique, colourOf(swatch, over), hidden, pattern !== undefined),
        material: pattern ?? swatch.dye.material ?? garments.plain,
      };
    });
  };
  return [...tailor(bareBody(body)), ...worn.flatMap((one) => tailor(one.swatches, one))];
}
