import type { Mod } from "../../packages/mod/mod.ts";
import type { Offer } from "../../packages/mod/offer.ts";
import { readMod } from "../../packages/mod/read-mod.ts";
import { Problems } from "../../packages/problems.ts";

/** As `readMod`, but any error is thrown as InputError. */
export function readModOrRefuse(offer: Offer): Mod {
  const { mod, diagnostics } = readMod(offer);
  const problems = new Problems();
  problems.add(diagnostics);
  problems.stopOnError();
  return mod;
}
