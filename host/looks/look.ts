// How a character looks: a body, and what it wears.
import type { BodyComponent, OutfitComponent } from "../../kernel/formats/documents.ts";

export interface Look {
  body: BodyComponent;
  outfit: OutfitComponent;
}

export type WornItem = OutfitComponent["items"][number];

/** The wire form names one by its place here, so the list only grows. Any other name is the first. */
export const FACE_PRESETS = ["plain", "round", "long", "square", "sharp", "soft"] as const;

export type FacePreset = (typeof FACE_PRESETS)[number];

export function presetOf({ face }: BodyComponent): FacePreset {
  return FACE_PRESETS.find((name) => name === face.preset) ?? FACE_PRESETS[0];
}

/** In the wire form's order. */
export const BODY_MORPHS = ["masc", "weight", "muscle", "proportions"] as const;
