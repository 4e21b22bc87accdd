// Clothes, and a class's `body` and `outfit` components.
import {
  ADULT_HEIGHT_M,
  BLEND_SHAPES,
  MAX_FACE_MORPHS,
  MAX_TINTS,
  MAX_WORN_ITEMS,
  REGIONS,
  SLOTS,
} from "../anatomy.ts";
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

const slot = choice([...SLOTS]);

const regions = set(choice([...REGIONS]));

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
    tints: optional(wholeNumber(0, MAX_TINTS), "How many of its colours can be chosen."),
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

const blendShape = choice(BLEND_SHAPES, {
  expected: 'one of ARKit\'s 52 blend shapes, like "jawOpen"',
});

const adultHeight = annotate(between(ADULT_HEIGHT_M.least, ADULT_HEIGHT_M.most), {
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
      preset: required(
        text(128),
        "The face to start from: plain, round, long, square, sharp or soft.",
      ),
      morphs: optional(
        table(blendShape, ratio, { maxProperties: MAX_FACE_MORPHS }),
        "Changes to it.",
      ),
    }),
    "Its face.",
  ),
});

const wornItem = object({
  wear: required(reference("wear"), "The item."),
  // 255 stands for "unset" on the wire.
  tints: optional(
    list(wholeNumber(0, 254), { maxItems: MAX_TINTS }),
    "A palette index for each colour.",
  ),
  pattern: optional(dispensableReference("pattern"), "For an item that takes one."),
});

export const outfit = object({
  items: required(list(wornItem, { maxItems: MAX_WORN_ITEMS }), "One a slot, but for accessories."),
});
