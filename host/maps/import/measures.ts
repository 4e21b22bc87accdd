// Numbers as mappers type them.

const NUMBER = String.raw`(\d+(?:\.\d*)?|\.\d+|\d+,\d\d?)`;
const METRIC = new RegExp(`^${NUMBER} ?(m|metres?|meters?|cm|km)?$`, "i");
const FEET = new RegExp(`^${NUMBER} ?(?:'|′|ft|feet|foot)(?: ?${NUMBER} ?(?:"|″|''|in)?)?$`, "i");
const BARE = new RegExp(`^${NUMBER}$`);
const METRES_IN = new Map([
  ["cm", 0.01],
  ["km", 1000],
]);

function decimal(text: string): number {
  return Number(text.replace(",", "."));
}

/** Reads "12", "12.5 m", "12,5m", "40 ft" and `12'6"`. */
export function metresOf(text: string): number | undefined {
  const spaced = text.replace(/\s+/g, " ");
  const metric = METRIC.exec(spaced);
  if (metric) return decimal(metric[1]) * (METRES_IN.get(metric[2]?.toLowerCase()) ?? 1);
  const imperial = FEET.exec(spaced);
  return imperial
    ? decimal(imperial[1]) * 0.3048 + decimal(imperial[2] ?? "0") * 0.0254
    : undefined;
}

export function countOf(text: string): number | undefined {
  return BARE.test(text) ? decimal(text) : undefined;
}
