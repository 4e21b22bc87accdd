import { imagePath } from "./asset-paths.ts";
import {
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
  triple,
  wholeNumber,
} from "./building-blocks.ts";
import { contentHeader, exportable, origin } from "./envelope.ts";
import { dispensableReference, reference } from "./identifiers.ts";

export const temperature = between(-273.15, 10_000);

const sound = dispensableReference("sound");
const sounds = list(sound, { maxItems: 32 });

export const physmat = object(
  {
    ...contentHeader("physmat"),
    origin,
    extends: optional(reference("physmat"), "A material that gives the keys this one leaves out."),
    densityKgM3: required(positive, "Its density."),
    friction: required(between(0, 10), "Its coefficient of friction."),
    restitution: required(ratio, "How much it bounces."),
    strengthMPa: optional(positive, "The stress at which it fails."),
    fail: required(
      choice(["bend", "shatter", "splinter", "crumble", "dent-tear", "none"]),
      "How it fails.",
    ),
    sounds: optional(
      object({
        impact: optional(sounds, "One is played when it is hit."),
        scrape: optional(sound, "Played while it slides."),
        break: optional(sounds, "One is played when it breaks."),
      }),
      "What it sounds like.",
    ),
    particle: optional(dispensableReference("particle"), "Thrown off when it is hit."),
    decal: optional(dispensableReference("decal"), "Left where it is hit."),
    absorbJm: optional(nonNegative, "Joules that it takes from a projectile per metre."),
    cpJkgK: optional(positive, "Its specific heat."),
    conductivity: optional(nonNegative, "Its thermal conductivity, in W/(m·K)."),
    ignitionC: optional(temperature, "Where it catches fire. Left out, it does not burn."),
    burnRate: optional(nonNegative, "kg/(m²·s) of exposed surface."),
    combustionJkg: optional(nonNegative, "The heat that each kilogram gives as it burns."),
    wetGripMul: optional(ratio, "Multiplies friction when wet."),
    iceGripMul: optional(ratio, "Multiplies friction when icy."),
    voxelPalette: optional(wholeNumber(0, 255), "Its index in voxel models."),
  },
  { retired: { penetration: 'Use "absorbJm".', absorb: 'Use "absorbJm".' } },
);

export const surfmat = object({
  ...contentHeader("surfmat"),
  origin,
  exportable,
  physmat: required(reference("physmat"), "What it is made of, unless a part says otherwise."),
  albedo: required(imagePath, "Its colour texture."),
  normal: optional(imagePath, "Its normal map."),
  orm: optional(imagePath, "Occlusion, roughness and metalness in one texture."),
  triplanar: optional(flag, "Project the textures along the axes instead of using UVs."),
  scaleM: optional(positive, "The size of one repeat."),
  tint: optional(triple(between(0, 4)), "Multiplies its colour, in linear RGB."),
  wetResponse: optional(
    object({
      darken: required(ratio, "How much darker it gets."),
      gloss: required(ratio, "How glossy it gets."),
    }),
    "How it looks when wet.",
  ),
});
