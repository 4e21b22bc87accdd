import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import { diagnosticAt } from "../documents/parse.ts";
import { loadOrder } from "../load-order.ts";
import type { Offer } from "../mod/offer.ts";
import type { Problems } from "../problems.ts";

function softCycleWarning({ manifest }: Offer, cycle: string[]): Diagnostic {
  const [id, next] = cycle;
  const { optional = {}, loadAfter = [] } = manifest.value;
  const pointer = Object.hasOwn(optional, next)
    ? `/optional/${next}`
    : `/loadAfter/${loadAfter.indexOf(next)}`;
  const message =
    `these mods each ask to load after the next: ${cycle.join(" -> ")}. ` +
    `They all load, but "${id}" does not wait for "${next}".`;
  return diagnosticAt(manifest, pointer, "load-order-cycle", message, "warning");
}

/** Puts the chosen mods in load order, and reports cycles. */
export function orderMods(chosen: readonly Offer[], problems: Problems): Offer[] {
  const byId = new Map(chosen.map((offer) => [offer.manifest.value.id, offer]));
  const offerOf = (id: string): Offer => byId.get(id) as Offer;
  const { order, brokenCycles, dependsCycle } = loadOrder(
    chosen.map(({ manifest }) => manifest.value),
  );
  problems.add(brokenCycles.map((cycle) => softCycleWarning(offerOf(cycle[0]), cycle)));
  if (dependsCycle) {
    const [id, next] = dependsCycle;
    const message =
      `these mods depend on each other in a circle: ${dependsCycle.join(" -> ")}. ` +
      'Remove one link, or move it to "optional".';
    problems.add([
      diagnosticAt(offerOf(id).manifest, `/depends/${next}`, "depends-cycle", message),
    ]);
  }
  return order.map(offerOf);
}
