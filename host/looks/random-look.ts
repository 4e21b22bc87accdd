// Someone who might be met in the street, dressed from the official wardrobe.
import { FACE_PRESETS, type Look, type WornItem } from "./look.ts";
import { HAIR_TINTS, TINT_NAMES, type TintName } from "./palette.ts";

const BRIGHT = TINT_NAMES.slice(TINT_NAMES.indexOf("olive"), TINT_NAMES.indexOf("fluorescent"));
const PALE: TintName[] = ["white", "cream", "silver", "sky"];
const SOBER: TintName[] = ["denim", "denim", "navy", "charcoal", "black", "khaki", "sand", "brown"];
const PATTERNS = ["stripes", "check"].map((name) => `core:pattern/${name}`);

/** `random` gives numbers from 0 up to 1. */
export function randomLook(
  random: () => number,
  masc = 0.3 * random() + 0.7 * Math.round(random()),
): Look {
  const pick = <Option>(options: readonly Option[]): Option =>
    options[Math.floor(random() * options.length)];
  const item = (names: string[], ...channels: TintName[][]): WornItem => ({
    wear: `core:wear/${pick(names)}`,
    tints: channels.map((tints) => TINT_NAMES.indexOf(pick(tints))),
  });
  const middling = (): number => (random() + random()) / 2;

  const isMasculine = masc >= 0.5;
  const hair = isMasculine ? ["short-hair", "shaved-head"] : ["bob", "long-hair", "ponytail"];
  const hasCoat = random() < 0.5;
  const top = item(["t-shirt", "jumper"], hasCoat ? PALE : BRIGHT);
  if (random() < 0.3) top.pattern = pick(PATTERNS);
  const items = [
    item([...hair, "short-hair", "thick-hair"], HAIR_TINTS),
    top,
    item(["trousers", "trousers", "trousers", isMasculine ? "shorts" : "skirt"], SOBER),
    item(["trainers", "boots"], ["white", "black", "brown", "tan"]),
  ];
  if (hasCoat) items.push(item(["jacket", "hoodie", "long-coat"], BRIGHT));
  if (random() < 0.3) items.push(item(["cap", "bobble-hat", "flat-cap"], [...BRIGHT, ...SOBER]));
  if (random() < 0.2) items.push(item(["glasses"], ["black", "brown", "red"]));
  if (random() < 0.2) items.push(item(["rucksack"], SOBER));

  return {
    body: {
      base: "mpfb2",
      heightM: 1.52 + 0.14 * masc + 0.26 * middling(),
      morphs: { masc, weight: middling(), muscle: middling(), proportions: middling() },
      skin: Math.floor(256 * random()),
      face: { preset: pick(FACE_PRESETS) },
    },
    outfit: { items },
  };
}
