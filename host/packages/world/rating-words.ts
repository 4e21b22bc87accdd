export const LEVEL_NAMES = ["none", "mild", "moderate", "strong"];

/** One for each descriptor above "none", such as "mild fear". */
export function ratingPhrases(
  rating: Partial<Record<string, number>>,
): { level: number; phrase: string }[] {
  return Object.entries(rating).flatMap(([descriptor, level = 0]) =>
    level > 0 ? { level, phrase: `${LEVEL_NAMES[level]} ${descriptor}` } : [],
  );
}
