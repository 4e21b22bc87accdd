import type { SaveReport } from "./open-save.ts";

/** Nothing, if the save has opened exactly and holds no dormant data. */
export function reportLines({ differences, dormant, purged }: SaveReport): string[] {
  return [
    ...differences.map(({ mod, text }) => (mod ? `${mod}: ${text}` : text)),
    ...purged.map(({ mod, text }) => `${mod}: Purged: ${text}.`),
    ...dormant.map(({ mod, isMissing, text }) => {
      return `${mod}: ${isMissing ? "Kept until it returns" : "Left over, and kept"}: ${text}.`;
    }),
  ];
}
