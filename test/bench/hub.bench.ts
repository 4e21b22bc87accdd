// Both parts use the embedded database. HUB_SCALE=0.05 runs them at a twentieth of their size.
import { burst } from "./hub/burst.ts";
import { search } from "./hub/search.ts";
import type { Report } from "./measure.ts";

const SCALE = Number(process.env.HUB_SCALE ?? 1);

export default async function hubBenchmark(): Promise<Report> {
  const burstRows = await burst(Math.ceil(200 * SCALE));
  const { rows, worstRatio, totalRatio } = await search(
    Math.ceil(1000 * SCALE),
    Math.ceil(10_000 * SCALE),
  );
  return {
    title:
      "The hub (targets: a burst in bounded memory; ten times the mods, at most 3 × the search)",
    rows: [...burstRows, ...rows],
    ratios: { "hub search, all together": totalRatio, "hub search, the worst": worstRatio },
  };
}
