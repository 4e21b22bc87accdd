// Clothes, and a class's `body` and `outfit` components.
import { imagePath } from "./asset-paths.ts";
import {
  annotate,
  between,
  choice,
  flag,
  list,
  nonNegative,
  object,
  optional,
  positive,
  ratio,
  required,
  set,
  table,
  text,
  wholeNumber,
} from "./building-blocks.ts";
import { contentHeader, exportable, origin } from "./envelope.ts";
import { lods } from "./geometry.ts";
import { dispensableReference, localName, reference } from "./identifiers.ts";

const slot = choice([
  "hair",
  "hat",
  "face",
  "top_inner",
  "top_outer",
  "hands",
  "legs",
  "feet",
  "back",
  "accessory",
]);

const regions = set(
  choice([
    "head",
    "face",
    "neck",
    "torso_upper",
    "torso_lower",
    "pelvis",
    "arm_upper_l",
    "arm_upper_r",
    "arm_lower_l",
    "arm_lower_r",
    "hand_l",
    "hand_r",
    "leg_upper_l",
    "leg_upper_r",
    "leg_lower_l",
    "leg_lower_r",
    "foot_l",
    "foot_r",
  ]),
);

const moderated = {
  retired: { state: "Remove it: moderation is kept in the hub's approvals list, not in content." },
};

export const wear = object(
  {
    ...contentHeader("wear"),
    origin,
    exportable,
    slot: required(slot, "Where it is worn. An outfit has one item a slot, but for accessories."),
    layer: required(wholeNumber(0, 5), "Higher layers go over lower ones."),
    hides: optional(regions, "The parts of the body that it covers."),
    occludes: optional(set(slot), "The slots whose items it hides."),
    lods: required(lods, "Its meshes, nearest first."),
    morphs: required(set(localName, { maxItems: 64 }), "The body-shape morph targets that it has."),
    tints: optional(wholeNumber(0, 3), "How many of its colours can be chosen."),
    pattern: optional(flag, "It can take a pattern."),
    massKg: required(nonNegative, "Its mass."),
    insulationClo: required(nonNegative, "Its warmth. 1 clo is 0.155 m²·K/W."),
    waterproof: required(ratio, "How much water it keeps out."),
    flammability: required(ratio, "How readily it burns."),
    armour: optional(
      object({
        physmat: required(reference("physmat"), "What the armour is made of."),
        regions: required(regions, "What it protects."),
      }),
      "The protection that it gives.",
    ),
    hiVis: optional(flag, "It is high-visibility."),
    concealsFace: optional(flag, "It hides who the wearer is."),
  },
  moderated,
);

export const pattern = object(
  {
    ...contentHeader("pattern"),
    origin,
    exportable,
    albedo: required(imagePath, "Its repeating texture."),
    scaleM: required(positive, "The size of one repeat."),
  },
  moderated,
);

const SIDED_BLEND_SHAPES = [
  "browDown",
  "browOuterUp",
  "cheekSquint",
  "eyeBlink",
  "eyeLookDown",
  "eyeLookIn",
  "eyeLookOut",
  "eyeLookUp",
  "eyeSquint",
  "eyeWide",
  "jaw",
  "mouth",
  "mouthDimple",
  "mouthFrown",
  "mouthLowerDown",
  "mouthPress",
  "mouthSmile",
  "mouthStretch",
  "mouthUpperUp",
  "noseSneer",
];

const CENTRAL_BLEND_SHAPES = [
  "browInnerUp",
  "cheekPuff",
  "jawForward",
  "jawOpen",
  "mouthClose",
  "mouthFunnel",
  "mouthPucker",
  "mouthRollLower",
  "mouthRollUpper",
  "mouthShrugLower",
  "mouthShrugUpper",
  "tongueOut",
];

const blendShape = choice(
  [
    ...SIDED_BLEND_SHAPES.flatMap((name) => [`${name}Left`, `${name}Right`]),
    ...CENTRAL_BLEND_SHAPES,
  ],
  { expected: 'one of ARKit\'s 52 blend shapes, like "jawOpen"' },
);

const adultHeight = annotate(between(1.45, 2.1), {
  expected: "an adult's height, from 1.45 to 2.1 metres",
});

export const body = object({
  base: required(choice(["mpfb2", "quaternius"]), "quaternius needs that vendor's `origin`."),
  heightM: required(adultHeight, "Bodies are adult only."),
  morphs: required(
    object({
      masc: required(ratio, "From feminine to masculine."),
      weight: required(ratio, "From thin to heavy."),
      muscle: required(ratio, "From slight to muscular."),
      proportions: required(ratio, "Across the range of adult proportions."),
    }),
    "Its build. Every value gives an adult.",
  ),
  skin: required(wholeNumber(0, 255), "An index in the skin palette."),
  face: required(
    object({
      preset: required(text(128), "The face to start from."),
      morphs: optional(table(blendShape, ratio, { maxProperties: 8 }), "Changes to it."),
    }),
    "Its face.",
  ),
});

const wornItem = object({
  wear: required(reference("wear"), "The item."),
  // 255 stands for "unset" on the wire.
  tints: optional(list(wholeNumber(0, 254), { maxItems: 3 }), "A palette index for each colour."),
  pattern: optional(dispensableReference("pattern"), "For an item that takes one."),
});

export const outfit = object({
  items: required(list(wornItem, { maxItems: 12 }), "One a slot, but for accessories."),
});
