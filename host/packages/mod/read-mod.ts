import { checkModuleSize } from "./code.ts";
import { checkModels } from "./gltf-addresses.ts";
import type { ModReading } from "./mod.ts";
import { isSource, type Offer } from "./offer.ts";
import { readPackage } from "./read-package.ts";
import { readSource } from "./read-source.ts";

/** Reads a source, or verifies a package. Throws InputError if its files cannot be had at all. */
export function readMod(offer: Offer): ModReading {
  const { mod, diagnostics } = isSource(offer) ? readSource(offer) : readPackage(offer);
  return { mod, diagnostics: [...diagnostics, ...checkModuleSize(mod), ...checkModels(mod)] };
}
