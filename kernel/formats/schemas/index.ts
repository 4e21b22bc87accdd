import { approvals } from "./approvals.ts";
import { base, quarantine, registryAliases } from "./base.ts";
import { pattern, wear } from "./characters.ts";
import { entityClass } from "./class.ts";
import { concept, criterion, dialoguePack, line, release, response, rule } from "./dialogue.ts";
import { decal, particle, sound } from "./effects.ts";
import { handling } from "./handling.ts";
import { canonEvent, damageRow } from "./history.ts";
import { lock } from "./lock.ts";
import { physmat, surfmat } from "./materials.ts";
import { mission, strings } from "./mission.ts";
import { mod } from "./mod.ts";
import { overlay } from "./overlay.ts";
import { system } from "./system.ts";
import { component, event, field } from "./vocabulary.ts";
import { world } from "./world.ts";

/** Every kind of file, by its `kind`, and the rows of the history. */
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
  physmat,
  surfmat,
  sound,
  particle,
  decal,
  pattern,
  wear,
  handling,
  mission,
  strings,
  concept,
  criterion,
  rule,
  response,
  line,
  release,
  "dialogue-pack": dialoguePack,
  "reg-alias": registryAliases,
  quarantine,
  approvals,
  "canon-event": canonEvent,
  "damage-row": damageRow,
};
