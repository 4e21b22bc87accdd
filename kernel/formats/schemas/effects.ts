// Small documents that give an id and an origin to sound and image files.
import { audioPath, imagePath } from "./asset-paths.ts";
import {
  between,
  choice,
  flag,
  list,
  nonNegative,
  object,
  optional,
  pair,
  positive,
  quantity,
  range,
  ratio,
  required,
  triple,
  wholeNumber,
} from "./building-blocks.ts";
import { contentHeader, exportable, origin } from "./envelope.ts";
import { dispensableReference } from "./identifiers.ts";

export const sound = object({
  ...contentHeader("sound"),
  origin,
  exportable,
  files: required(list(audioPath, { minItems: 1, maxItems: 64 }), "One is picked for each play."),
  bus: required(choice(["sfx", "ambience", "dialogue", "music", "ui"]), "Its volume control."),
  gainDb: optional(between(-120, 24), "Added to its loudness."),
  pitch: optional(range(positive), "The range of its playback rate. 1 is as recorded."),
  rangeM: optional(positive, "How far it carries."),
  loop: optional(flag, "It repeats until stopped."),
});

export const particle = object({
  ...contentHeader("particle"),
  origin,
  exportable,
  look: optional(
    choice(["smoke", "flame", "spray", "spark"]),
    "How each is drawn. Flames and sparks give their own light. The default is smoke.",
  ),
  texture: optional(imagePath, "Each one's image, in place of the look's own shape."),
  colour: optional(triple(ratio), "In linear RGB. It multiplies the look's own, or the image."),
  opacity: optional(ratio, "At its thickest. The default is 1."),
  count: required(
    range(wholeNumber(0, 10_000)),
    "How many a burst has, or a second of a stream, as [low, high].",
  ),
  lifeS: required(range(nonNegative), "How long each lasts, as [low, high]."),
  speedMs: required(range(nonNegative), "Each one's starting speed in m/s, as [low, high]."),
  sizeM: required(range(nonNegative), "Each one's size, as [low, high]."),
  growth: optional(between(0, 20), "Its last size over its first. The default is 1."),
  spreadDeg: optional(between(0, 360), "The full angle that they fan out in. The default is 90."),
  gravityMul: optional(quantity, "Multiplies gravity. Below 0, they rise."),
  dragPerS: optional(between(0, 100), "How quickly each takes up the wind. The default is 0."),
  sound: optional(dispensableReference("sound"), "Played with each burst."),
});

export const decal = object({
  ...contentHeader("decal"),
  origin,
  exportable,
  albedo: required(imagePath, "Its colour texture."),
  normal: optional(imagePath, "Its normal map."),
  sizeM: required(pair(positive), "Its width and height."),
  lifeS: optional(positive, "How long it stays."),
});
