import type { HostInterface } from "./abi/declaration.ts";
import { bodies } from "./interfaces/bodies.ts";
import { catalogue } from "./interfaces/catalogue.ts";
import { damage } from "./interfaces/damage.ts";
import { entities } from "./interfaces/entities.ts";
import { events } from "./interfaces/events.ts";
import { fields } from "./interfaces/fields.ts";
import { game, manage } from "./interfaces/gamemodes.ts";
import { input } from "./interfaces/input.ts";
import { instances } from "./interfaces/instances.ts";
import { io } from "./interfaces/io.ts";
import { links } from "./interfaces/links.ts";
import { log } from "./interfaces/log.ts";
import { migration } from "./interfaces/migration.ts";
import { physics } from "./interfaces/physics.ts";
import { players } from "./interfaces/players.ts";
import { present } from "./interfaces/present.ts";
import { queries } from "./interfaces/queries.ts";
import { random } from "./interfaces/random.ts";
import { hosting, sessions } from "./interfaces/sessions.ts";
import { settings } from "./interfaces/settings.ts";
import { spawning } from "./interfaces/spawning.ts";
import { storage } from "./interfaces/storage.ts";
import { time } from "./interfaces/time.ts";
import { tools } from "./interfaces/tools.ts";
import { ui } from "./interfaces/ui.ts";
import { vocabulary } from "./interfaces/vocabulary.ts";

/** The whole ABI. It only grows: a released function keeps its name, its types and its meaning. */
export const INTERFACES = {
  log,
  time,
  random,
  settings,
  vocabulary,
  queries,
  entities,
  spawning,
  events,
  fields,
  storage,
  instances,
  links,
  io,
  catalogue,
  present,
  ui,
  players,
  input,
  tools,
  physics,
  bodies,
  damage,
  migration,
  sessions,
  hosting,
  game,
  manage,
} satisfies Record<string, HostInterface>;
