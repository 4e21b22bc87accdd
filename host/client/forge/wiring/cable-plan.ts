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

/** How many cables each wire that matches several things may have. */
export class FanShare {
  /** By source, how many such wires it has. */
  readonly #counts = new Map<string, number>();
  #total = 0;

  /** A power of two, so that one more such wire seldom changes it for all the others. */
  get share(): number {
    const even = MAX_FANNED_CABLES / Math.max(1, this.#total);
    return 2 ** Math.max(0, Math.floor(Math.log2(even)));
  }

  get sources(): Iterable<string> {
    return this.#counts.keys();
  }

  /** Takes in the wires that a source now has. */
  count(source: string, wires: readonly Wire[]): void {
    const count = wires.filter(({ targets }) => targets.length > 1).length;
    this.#total += count - (this.#counts.get(source) ?? 0);
    if (count > 0) this.#counts.set(source, count);
    else this.#counts.delete(source);
  }
}

/** For the wires of one source, of which none gets more than `share`. */
export function planCables(wires: readonly Wire[], share: number): PlannedCable[] {
  const lanes = new Map<string | undefined, number>();
  return wires.flatMap((wire) => {
    const ends = wire.targets.slice(0, share).map(({ iid }) => iid);
    return (ends.length > 0 ? ends : [undefined]).map((to, order) => {
      const lane = lanes.get(to) ?? 0;
      lanes.set(to, lane + 1);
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
