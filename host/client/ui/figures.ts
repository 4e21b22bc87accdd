const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact" });

export function compact(count: number): string {
  return COMPACT.format(count);
}

export function milliseconds(ms: number): string {
  return `${ms.toFixed(2)} ms`;
}

/** 75 is "1:15". */
export function minutesAndSeconds(wholeSeconds: number): string {
  return `${Math.floor(wholeSeconds / 60)}:${String(wholeSeconds % 60).padStart(2, "0")}`;
}
