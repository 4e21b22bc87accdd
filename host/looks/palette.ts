// The colours that a look's numbers stand for, as sRGB 0xRRGGBB. Stored looks rely on their order.

/** Tints 0 to 38. */
export const NAMED_TINTS = {
  white: 0xecebe6,
  silver: 0xb9bcc0,
  grey: 0x7d8187,
  charcoal: 0x3a3c42,
  black: 0x19191c,
  cream: 0xe4d6b4,
  sand: 0xc2a878,
  tan: 0x9a6b3c,
  brown: 0x5a3a24,
  khaki: 0x77714b,
  olive: 0x4d5731,
  forest: 0x234a35,
  green: 0x2f8560,
  lime: 0x86b83c,
  mint: 0x9fd4b8,
  teal: 0x1f8a96,
  sky: 0x8ab8dd,
  denim: 0x46658f,
  blue: 0x2c6cb0,
  navy: 0x232f4d,
  purple: 0x74489c,
  lilac: 0xb39bd1,
  pink: 0xe79ab3,
  magenta: 0xb8327a,
  wine: 0x6e1f30,
  red: 0xb5382c,
  rust: 0xa5502a,
  orange: 0xf47416,
  mustard: 0xd8a023,
  yellow: 0xf0d23c,
  fluorescent: 0xd4f01e,
  raven: 0x151211,
  espresso: 0x2e1f16,
  chestnut: 0x55351e,
  auburn: 0x74301a,
  ginger: 0xb0571f,
  honey: 0x94703a,
  blond: 0xd0b070,
  ash: 0x9d9890,
};

export type TintName = keyof typeof NAMED_TINTS;

export const TINT_NAMES = Object.keys(NAMED_TINTS) as TintName[];
export const HAIR_TINTS = TINT_NAMES.slice(TINT_NAMES.indexOf("raven"));

const CUBE_SIDE = 6;
const CUBE_STEP = 0x33;

/** Tints 39 to 254 are the 216 colours whose channels are multiples of 0x33, with blue fastest. */
export function tintColour(index: number): number {
  if (index < TINT_NAMES.length) return NAMED_TINTS[TINT_NAMES[index]];
  const place = index - TINT_NAMES.length;
  const level = (stride: number): number => (Math.floor(place / stride) % CUBE_SIDE) * CUBE_STEP;
  return (level(CUBE_SIDE * CUBE_SIDE) << 16) | (level(CUBE_SIDE) << 8) | level(1);
}

/** `skin` runs evenly through these, from 0 to 255. */
export const SKIN_TONES = [0xf3d3bd, 0xe6b798, 0xc98f6a, 0x9a6444, 0x6b442d, 0x40281c];
