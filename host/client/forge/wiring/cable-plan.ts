// Which cables stand for the wires: one to each match, and a stub where there is nowhere to go.
import type { Wire } from "../../../forge/wire-graph.ts";

export interface PlannedCable {
  wire: Wire;
  /** The instance at its far end. A stub has none. */
  to?: string;
  /** How many earlier cables have the same ends. */
  lane: number;
  /** Of a wire's cables, the first carries its label. */
  isFirst: boolean;
}

/** Shared among the wires that match several things. Every wire has at least one cable. */
export const MAX_FANNED_CABLES = 8192;

export function planCables(wires: readonly Wire[]): PlannedCable[] {
  const fans = wires.filter(({ targets }) => targets.length > 1).length;
  const share = Math.max(1, Math.floor(MAX_FANNED_CABLES / fans));
  const lanes = new Map<string, number>();
  return wires.flatMap((wire) => {
    const ends = wire.targets.slice(0, share).map(({ iid }) => iid);
    return (ends.length > 0 ? ends : [undefined]).map((to, order) => {
      const pair = `${wire.source.iid} ${to}`;
      const lane = lanes.get(pair) ?? 0;
      lanes.set(pair, lane + 1);
      return { wire, to, lane, isFirst: order === 0 };
    });
  });
}

/** Such as "OnUse → PlayVoice". A dangling wire's ends in "?". */
export function cableLabel({ conn, targets, flaw }: Wire): string {
  const { output, input, target } = conn;
  const isPlain =
    target.includes("#") || target === "!self" || (targets.length === 1 && !/[!*]/.test(target));
  const label = `${output} → ${isPlain ? "" : `${target} · `}${input}`;
  if (flaw) return `${label} ${flaw === "loop" ? "↻ loop" : "?"}`;
  return targets.length > 1 ? `${label} ×${targets.length}` : label;
}
