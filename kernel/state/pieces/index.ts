import type { Piece } from "../piece.ts";
import { bodies } from "./bodies.ts";
import { builders } from "./builders.ts";
import { canon } from "./canon.ts";
import { components } from "./components.ts";
import { breaks, brokenWelds, damageRows } from "./damage.ts";
import { deliveries } from "./deliveries.ts";
import { entities } from "./entities.ts";
import { events } from "./events.ts";
import { fields } from "./fields.ts";
import { game } from "./game.ts";
import { instances } from "./instances.ts";
import { changes, undone } from "./layers.ts";
import { mods, storage } from "./mods.ts";
import { placements } from "./placements.ts";
import { players } from "./players.ts";
import { sessions } from "./sessions.ts";
import { trips } from "./trips.ts";

/** All the portable state, in the order that it is restored. */
export const PIECES: readonly Piece[] = [
  builders,
  mods,
  storage,
  game,
  changes,
  undone,
  canon,
  placements,
  entities,
  trips,
  components,
  instances,
  damageRows,
  bodies,
  brokenWelds,
  breaks,
  players,
  fields,
  deliveries,
  events,
  sessions,
];
