// When a world's mods cannot be chosen, their documents are still checked, as far as is safe.
import compare from "semver/functions/compare.js";
import { addTo } from "../../../kernel/collections/lists-by-key.ts";
import type { Diagnostic } from "../../../kernel/formats/diagnostic.ts";
import { CORE_MOD, namespaceOf } from "../../../kernel/formats/names.ts";
import { errorsBeyond } from "../documents/mend.ts";
import { loadOrder } from "../load-order.ts";
import type { Offer } from "../mod/offer.ts";
import { readMod } from "../mod/read-mod.ts";
import { checkDocumentsAlone } from "../mod/read-source.ts";
import { Problems } from "../problems.ts";
import { inRange } from "../resolve/problem.ts";
import { validateMods } from "../validate/validate-mods.ts";
import { mayBe } from "./candidates.ts";
import type { WorldInput } from "./choose-mods.ts";
import { contentOf } from "./mod-content.ts";
import { parseRequest } from "./world-file.ts";

/** By id, newest first. */
function usableOffers({ shelf, bundle }: WorldInput): Map<string, Offer[]> {
  const shelved = [...shelf.offers, ...shelf.broken.flatMap(({ mended }) => mended ?? [])];
  const offers = [
    ...shelved.filter(({ manifest }) => !bundle.reserves(manifest.value.id)),
    ...bundle.offers.values(),
  ].sort((a, b) => compare(b.manifest.value.version, a.manifest.value.version));
  const byId = new Map<string, Offer[]>();
  for (const offer of offers) {
    const { id, engine } = offer.manifest.value;
    if (inRange(bundle.engine, engine)) addTo(byId, id, offer);
  }
  return byId;
}

/**
 * The newest release of each mod that is wanted, less any that another mod cannot work with. The
 * validator passes over references to a dependency that is left out.
 */
function likelyMods(input: WorldInput): { chosen: Map<string, Offer>; absent: Set<string> } {
  const { mods, base } = input.world.value;
  const offers = usableOffers(input);
  const chosen = new Map<string, Offer>();
  const absent = new Set<string>();
  const requests = [CORE_MOD, ...mods, namespaceOf(base)].map(parseRequest);
  for (const { id, range } of requests) {
    if (chosen.has(id)) continue;
    const offer = offers.get(id)?.find(({ manifest }) => inRange(manifest.value.version, range));
    if (offer) chosen.set(id, offer);
    else absent.add(id);
    for (const [other, wanted] of Object.entries(offer?.manifest.value.depends ?? {})) {
      requests.push({ id: other, range: wanted });
    }
  }
  for (const { manifest } of [...chosen.values()]) {
    const { depends, optional } = manifest.value;
    for (const [id, range] of Object.entries({ ...optional, ...depends })) {
      const version = chosen.get(id)?.manifest.value.version;
      if (version && id !== CORE_MOD && !inRange(version, range)) chosen.delete(id);
    }
  }
  return { chosen, absent };
}

/** Errors in the mods' own files. What is wrong with the world has been reported already. */
export function checkAnyway(input: WorldInput): Diagnostic[] {
  const { chosen, absent } = likelyMods(input);
  const { order } = loadOrder([...chosen.values()].map(({ manifest }) => manifest.value));
  // A circle of dependencies cuts the order short.
  const offers = [...new Set([...order, ...chosen.keys()])].flatMap((id) => chosen.get(id) ?? []);

  const problems = new Problems();
  const readings = offers.flatMap((offer) => problems.attempt(() => readMod(offer)) ?? []);
  for (const { diagnostics } of readings) problems.add(diagnostics);
  const contents = readings.map((reading) => contentOf(reading, input));
  problems.add(validateMods(contents, input.world).diagnostics);
  for (const broken of input.shelf.broken) {
    if (!broken.files || broken.mended || ![...absent].some((id) => mayBe(broken, id))) continue;
    problems.add(checkDocumentsAlone(broken.files));
  }

  const doubts = offers.flatMap(({ doubt }) => doubt ?? []);
  return errorsBeyond(doubts, problems.diagnostics).filter(({ file }) => file !== input.world.file);
}
