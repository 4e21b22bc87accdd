import type { WorldDocument } from "../../../kernel/formats/documents.ts";
import {
  DESCRIPTORS,
  expandRules,
  type Rating,
  ratingOfRules,
} from "../../../kernel/formats/rules.ts";
import { quote, quoteList } from "../documents/quote.ts";
import type { Definitions } from "./documents/definitions.ts";
import { mapsOf } from "./map-missions.ts";
import type { ModScope } from "./mod-scope.ts";
import type { View } from "./view.ts";

type Rated = View<{ id: string; descriptors?: Partial<Rating> }>;

/** The highest of each descriptor over the rules, the mods and their missions. */
export function checkRating(
  world: View<WorldDocument>,
  mods: readonly ModScope[],
  definitions: Definitions,
): Rating {
  const { components, maxDescriptors } = world.value as WorldDocument;
  const implied = ratingOfRules(expandRules(components.rules));
  const rating = { ...implied };
  const missions = definitions.ofKind("mission").filter(({ leftOut }) => !leftOut);
  const sources = [...mods.map(({ manifest }) => manifest), ...missions] as Rated[];
  const ofMaps = new Set<unknown>(missions.filter((one) => mapsOf(one, definitions).length > 0));

  for (const name of DESCRIPTORS) {
    const limit = maxDescriptors?.[name] ?? Number.POSITIVE_INFINITY;
    const over: unknown[] = [];
    for (const source of sources) {
      const level = source.value.descriptors?.[name] ?? 0;
      rating[name] = Math.max(rating[name], level);
      if (level > limit) over.push(source.value.id);
      else if (level > implied[name] && !ofMaps.has(source)) {
        source.warn(
          `/descriptors/${name}`,
          "raises-rating",
          `${quote(source.value.id)} raises "${name}" to ${level}, ` +
            `above the ${implied[name]} that the world's rules imply.`,
        );
      }
    }
    if (rating[name] <= limit) continue;
    const causes = [
      implied[name] > limit && "its rules",
      over.length > 0 && quoteList(over, "and"),
    ];
    world.error(
      `/maxDescriptors/${name}`,
      "rating-too-high",
      `the world allows "${name}" up to ${limit}, but rates ${rating[name]} because of ` +
        `${causes.filter(Boolean).join(" and ")}. Raise the limit, or remove the cause.`,
    );
  }
  return rating;
}
