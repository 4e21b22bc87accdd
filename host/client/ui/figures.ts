const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact" });

export function compact(count: number): string {
  return COMPACT.format(count);
}

export function milliseconds(ms: number): string {
  return `${ms.toFixed(2)} ms`;
}
