// The mannequin's skin, and a face.
import { Color } from "three";
import type { BodyComponent } from "../../../../kernel/formats/documents.ts";
import type { Vec3 } from "../../../../kernel/space/pose.ts";
import { ARMS, fromArm, HEAD, LEGS, SIDES, TRUNK } from "../../../looks/mannequin/forms.ts";
import {
  joinPatches,
  lump,
  type Patch,
  pointOn,
  ringAt,
  sheet,
  skinOf,
} from "../../../looks/mannequin/patches.ts";
import { NAMED_TINTS, SKIN_TONES } from "../../../looks/palette.ts";
import { type Dye, Swatch } from "./swatch.ts";

const SKIN: Dye = { colour: new Color(), takes: "skin" };
const EYE = { outM: 0.034, upM: 1.686 };
const MOUTH_M = 1.617;

export function skinColour(index: number): Color {
  const along = (index / 255) * (SKIN_TONES.length - 1);
  const [lighter, darker] = [Math.floor(along), Math.ceil(along)].map(
    (at) => new Color(SKIN_TONES[at]),
  );
  return lighter.lerp(darker, along % 1);
}

/** Just proud of the front of the head. */
function onFace(x: number, y: number, proudM: number): Vec3 {
  const ring = ringAt(HEAD, y);
  const [, across, deep] = ring;
  const { squareness = 2 } = HEAD;
  const ahead = (1 - Math.abs(x / across) ** squareness) ** (1 / squareness);
  return [x, y, pointOn(HEAD, ring, 0)[2] + deep * (1 - ahead) - proudM];
}

const STROKE_STEPS = [-1, -0.6, 0, 0.6, 1];

/** A lens painted on the face. `lift` raises each point of it, from its left end to its right. */
function stroke(
  [x, y]: number[],
  [across, up]: number[],
  proudM: number,
  lift = (_: number) => 0,
): Patch {
  const edge = (sign: number): Vec3[] =>
    STROKE_STEPS.map((step) => {
      const thicknessM = up * Math.sqrt(1.05 - step * step);
      return onFace(x + step * across, y + lift(step) + sign * thicknessM, proudM);
    });
  return sheet([edge(-1), edge(1)], false);
}

function thumb(side: number): Patch {
  return lump(fromArm(side, [-side * 0.008, -0.6, -0.04]), [0.013, 0.022, 0.011]);
}

let flesh: Swatch[] | undefined;

function fleshOnce(): Swatch[] {
  flesh ??= [
    Swatch.of(
      joinPatches([TRUNK, ...ARMS, ...LEGS].map((form) => skinOf(form)).concat(SIDES.map(thumb))),
      "nearest",
      SKIN,
    ),
    Swatch.of(
      joinPatches([
        skinOf(HEAD),
        lump(onFace(0, 1.657, 0.002), [0.014, 0.022, 0.017]),
        ...SIDES.map((side) => lump([side * 0.083, 1.67, 0.004], [0.009, 0.027, 0.016])),
      ]),
      "head",
      SKIN,
    ),
  ];
  return flesh;
}

function features({ face, skin }: BodyComponent): Swatch[] {
  const morph = (name: string): number => face.morphs?.[name] ?? 0;
  const sided = (name: string, side: number): number => morph(name + (side < 0 ? "Left" : "Right"));
  const eye = (side: number, acrossM: number, proudM: number): Patch => {
    const shut = Math.max(sided("eyeBlink", side), 0.5 * sided("eyeSquint", side));
    const upM = 0.0075 * (1 + 0.4 * sided("eyeWide", side)) * (1 - 0.9 * shut);
    return stroke([side * EYE.outM, EYE.upM], [acrossM, upM], proudM);
  };
  const brow = (side: number): Patch => {
    const innerM = 0.007 * (morph("browInnerUp") - sided("browDown", side));
    const outerM = 0.007 * sided("browOuterUp", side);
    const lift = (step: number): number =>
      (side * step > 0 ? outerM : innerM) * Math.abs(step) - 0.002 * step * step;
    return stroke([side * EYE.outM, 1.707], [0.019, 0.003], 0.001, lift);
  };
  const corner = (step: number): number =>
    step * step * (0.001 + 0.009 * (sided("mouthSmile", step) - sided("mouthFrown", step)));
  const mouth = stroke([0, MOUTH_M], [0.024, 0.004 + 0.008 * morph("jawOpen")], 0.001, corner);
  const painted = (patches: Patch[], colour: Color): Swatch =>
    Swatch.of(joinPatches(patches), "head", { colour });
  return [
    painted(
      SIDES.map((side) => eye(side, 0.016, 0.001)),
      new Color(NAMED_TINTS.white),
    ),
    painted(
      [...SIDES.map((side) => eye(side, 0.007, 0.002)), ...SIDES.map(brow)],
      new Color(NAMED_TINTS.raven),
    ),
    painted([mouth], skinColour(skin).multiply(new Color(0.6, 0.3, 0.32))),
  ];
}

export function bareBody(body: BodyComponent): Swatch[] {
  return [...fleshOnce(), ...features(body)];
}
