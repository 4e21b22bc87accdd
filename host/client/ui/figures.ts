const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact" });

export function compact(count: number): string {
  return COMPACT.format(count);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en-GB")} ${count === 1 ? one : many}`;
}

export function milliseconds(ms: number): string {
  return `${ms.toFixed(2)} ms`;
}
