// The names and bounds that bodies and clothes are described in.

export const SLOTS = [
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
] as const;

export const REGIONS = [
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
] as const;

export type Slot = (typeof SLOTS)[number];
export type Region = (typeof REGIONS)[number];

export const ADULT_HEIGHT_M = { least: 1.45, most: 2.1 };
export const MAX_FACE_MORPHS = 8;
export const MAX_WORN_ITEMS = 12;
export const MAX_TINTS = 3;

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

/** ARKit's 52, by code unit. A look's wire form names one by its place here. */
export const BLEND_SHAPES = [
  ...SIDED_BLEND_SHAPES.flatMap((name) => [`${name}Left`, `${name}Right`]),
  ...CENTRAL_BLEND_SHAPES,
].sort();
