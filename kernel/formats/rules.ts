// A world's rules, their presets, and the rating that they imply.
import type { DocumentOf, Rules, WorldDocument } from "./documents.ts";

/** What one mod's missions may pay one player. */
export interface Rewards {
  /** In one run, which is also the most that their allowance holds. */
  maxMoney: number;
  /** How fast the allowance refills. */
  moneyPerMinute: number;
}

export const DEFAULT_REWARDS: Readonly<Rewards> = { maxMoney: 5000, moneyPerMinute: 500 };
export const MAX_MONEY = 1_000_000_000;

export const RULES_PRESETS: Readonly<Record<"rules12" | "rules18", Rules>> = {
  rules12: {
    violence: "stylised",
    blood: "off",
    gore: false,
    weapons: [],
    pvp: "off",
    pedHarm: "down",
    language: "mild",
  },
  rules18: {
    violence: "realistic",
    blood: "realistic",
    gore: true,
    weapons: [],
    pvp: "opt_in",
    pedHarm: "lethal",
    language: "strong",
  },
};

export function expandRules(rules: WorldDocument["components"]["rules"]): Rules {
  return structuredClone("preset" in rules ? RULES_PRESETS[rules.preset] : rules);
}

/** The name of the preset that equals these rules, if one does. */
export function presetOf(rules: Rules): string | undefined {
  const keys = Object.keys(rules) as (keyof Rules)[];
  const equals = (preset: Rules): boolean =>
    keys.every((key) => String(rules[key]) === String(preset[key]));
  return Object.entries(RULES_PRESETS).find(([, preset]) => equals(preset))?.[0];
}

export const DESCRIPTORS = [
  "violence",
  "blood",
  "fear",
  "language",
  "crime",
  "interaction",
  "nudity",
  "gambling",
] as const;

export type Descriptor = (typeof DESCRIPTORS)[number];

/** Each descriptor from 0 (none) to 3 (strong). */
export type Rating = Record<Descriptor, number>;

const VIOLENCE_LEVELS = { none: 0, slapstick: 1, stylised: 2, realistic: 3 };
const BLOOD_LEVELS = { off: 0, stylised: 2, realistic: 3 };
const LANGUAGE_LEVELS = { none: 0, mild: 1, strong: 3 };

/** Whether a line may be said, or even read by a mod's code. */
export function permitsLine(rules: Rules, { content }: DocumentOf<"line">): boolean {
  return LANGUAGE_LEVELS[content.language] <= LANGUAGE_LEVELS[rules.language];
}

/** What the rules imply before any mod is counted. */
export function ratingOfRules(rules: Rules): Rating {
  return {
    violence: rules.pedHarm === "lethal" ? 3 : VIOLENCE_LEVELS[rules.violence],
    blood: rules.gore ? 3 : BLOOD_LEVELS[rules.blood],
    fear: 0,
    language: LANGUAGE_LEVELS[rules.language],
    crime: 0,
    interaction: 0,
    nudity: 0,
    gambling: 0,
  };
}
