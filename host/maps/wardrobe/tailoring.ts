// Cutting cloth to the mannequin.
import type { Vec3 } from "../../../kernel/space/pose.ts";
import { BROW_M, type Form, HEAD, type Ring } from "../../looks/mannequin/forms.ts";
import {
  anglesRound,
  type Patch,
  pointOn,
  ringAt,
  sheet,
  skinOf,
} from "../../looks/mannequin/patches.ts";
import type { TintName } from "../../looks/palette.ts";

/** Pieces of one colour. */
export interface Cloth {
  colour: TintName;
  /** The channel, from 1, by which a wearer may choose another. */
  tint?: number;
  patches: Patch[];
}

/** By the name of the node, which is also the last part of the wear's id. */
export type Collection = Record<string, Cloth[]>;

/** Cloth that takes one of the wear's tints. */
export function dyed(tint: number, colour: TintName, ...patches: Patch[]): Cloth {
  return { tint, colour, patches };
}

export function fast(colour: TintName, ...patches: Patch[]): Cloth {
  return { colour, patches };
}

/** The form, grown outwards all over. */
export function eased(form: Form, easeM: number): Form {
  const rings = form.rings.map(([y, across, deep, back], rank, all): Ring => {
    const [below, above] = [all[rank - 1] ?? all[rank], all[rank + 1] ?? all[rank]];
    const slopeRad = Math.atan2(above[1] - below[1], above[0] - below[0]);
    const outM = across === 0 ? 0 : easeM * Math.max(0.6, Math.cos(slopeRad));
    return [y - easeM * Math.sin(slopeRad), across + outM, deep + outM, back];
  });
  return { ...form, rings };
}

/** The part of a form between two heights. */
export function cut(form: Form, fromY: number, toY: number): Form {
  const inside = form.rings.filter(([y]) => y > fromY && y < toY);
  const [lowest, highest] = [form.rings[0][0], form.rings[form.rings.length - 1][0]];
  const first = fromY >= lowest ? [ringAt(form, fromY)] : [];
  const last = toY <= highest ? [ringAt(form, toY)] : [];
  return { ...form, rings: [...first, ...inside, ...last] };
}

const HEM_M = 0.006;

/** The form, with its open ends turned in so that the cloth has a thickness. */
function hemmed(form: Form, thicknessM: number): Patch {
  const hem = ([y, across, deep, back]: Ring, inwards: number): Ring[] =>
    across === 0 ? [] : [[y + inwards * HEM_M, across - thicknessM, deep - thicknessM, back]];
  const { rings } = form;
  return skinOf({
    ...form,
    rings: [...hem(rings[0], -1), ...rings, ...hem(rings[rings.length - 1], 1)],
  });
}

/** A sleeve, a trouser leg or a body. */
export function tube(form: Form, fromY: number, toY: number, easeM: number): Patch {
  return hemmed(cut(eased(form, easeM), fromY, toY), easeM + 0.002);
}

/** A zip, a pocket or a strap, between two angles from the front. */
export function panel(
  form: Form,
  [fromY, toY]: number[],
  [fromRad, toRad]: number[],
  easeM: number,
): Patch {
  const columns = Math.ceil((toRad - fromRad) / 0.25);
  const angles = Array.from(
    { length: columns + 1 },
    (_, at) => fromRad + ((toRad - fromRad) * at) / columns,
  );
  return skinOf(cut(eased(form, easeM), fromY, toY), angles);
}

/** Hair hangs straight from the head's widest ring. */
const WIDEST_M = 1.685;

/**
 * Hair over the scalp. `hairline` has the height of its edge at each of the head's corners, from
 * the forehead round to the nape.
 */
export function scalp(hairline: number[], easeM: number, hangs = false): Patch {
  const outer = eased(HEAD, easeM);
  const angles = anglesRound(HEAD);
  const edges = angles.map((_, corner) => hairline[Math.min(corner, HEAD.sides - corner)]);
  const at = (form: Form, y: number, corner: number): Vec3 => {
    const [, ...girth] = ringAt(form, hangs ? Math.max(y, WIDEST_M) : y);
    return pointOn(form, [y, ...girth], angles[corner]);
  };
  const roots = edges.map((y, corner) =>
    at(eased(HEAD, -0.004), hangs ? Math.max(y, WIDEST_M) : y - HEM_M, corner),
  );
  const crown = outer.rings.map(([y]) => y).filter((y) => y > BROW_M + 0.02);
  const rows = [0, 1.635, WIDEST_M, BROW_M + 0.004, ...crown].map((y) =>
    edges.map((edge, corner) => at(outer, Math.max(y, edge), corner)),
  );
  return sheet([roots, ...rows]);
}
