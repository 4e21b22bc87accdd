import { base, quarantine, registryAliases } from "./base.ts";
import { entityClass } from "./class.ts";
import { lock } from "./lock.ts";
import { mod } from "./mod.ts";
import { overlay } from "./overlay.ts";
import { system } from "./system.ts";
import { component, event, field } from "./vocabulary.ts";
import { world } from "./world.ts";

/** Every kind of file, by its `kind`. */
export const SCHEMAS = {
  world,
  mod,
  lock,
  class: entityClass,
  system,
  component,
  field,
  event,
  base,
  overlay,
  "reg-alias": registryAliases,
  quarantine,
};
