import {
  between,
  flag,
  listOf,
  mapOf,
  must,
  oneOf,
  optional,
  record,
  text,
  tuple,
  whole,
} from "../../formats/shapes.ts";
import { FULL_HEALTH_J } from "../../players/health.ts";
import { ACTIONS, MAX_PLAYERS } from "../../players/inputs.ts";
import { type Gait, HEIGHT_M, type Player } from "../../players/player.ts";
import { markPlace } from "../../players/step-players.ts";
import type { Vec3 } from "../../space/pose.ts";
import type { Piece } from "../piece.ts";
import { amount, entity, FURTHEST_M, name, pose, tick, vec3 } from "../value-shapes.ts";

type Having<Key extends keyof Player> = NonNullable<Player[Key]>;
type Button = Player["buttons"] extends Map<unknown, infer State> ? State : never;

const MAX_DEALINGS = 4096;
const MAX_TRIGGERS = 65_536;
/** Walking takes a sweep for each step of the way, so speed is bounded more tightly than the rest. */
const MAX_SPEED_MS = 10_000;

const share = between(0, 1);
const axis = between(-1, 1);
const metres = between(-FURTHEST_M, FURTHEST_M);
const place = tuple<Vec3>(metres, metres, metres);
const speed = between(-MAX_SPEED_MS, MAX_SPEED_MS);
const velocity = tuple<Vec3>(speed, speed, speed);
const part = whole(0, 0xffff);

const gait = record<Gait>({
  velocity,
  airTicks: whole(),
  jumpUntil: tick,
  eyeM: between(-2 * HEIGHT_M, 2 * HEIGHT_M),
  platform: optional(
    record<NonNullable<Gait["platform"]>>({ entity, part, local: pose, velocity }),
  ),
  turnedRad: amount,
});

const player = record<Player>({
  slot: whole(0, MAX_PLAYERS - 1),
  entity,
  name: text(64),
  identity: name,
  move: tuple<Player["move"]>(axis, axis),
  pedals: tuple<Player["pedals"]>(share, share),
  yawRad: amount,
  pitchRad: between(-Math.PI / 2, Math.PI / 2),
  faced: optional(record<Having<"faced">>({ count: whole(1), yawRad: amount })),
  buttons: mapOf(
    oneOf(...ACTIONS),
    record<Button>({ isDown: flag, pressedAt: tick, releasedAt: tick }),
    ACTIONS.length,
  ),
  position: place,
  gait,
  arriving: optional(oneOf("here", "spawn")),
  footholds: listOf(place, 2),
  seat: optional(
    record<Having<"seat">>({ entity, index: part, since: tick, yawRad: amount, boardedFrom: vec3 }),
  ),
  tool: optional(record<Having<"tool">>({ entity, since: tick })),
  grip: optional(record<Having<"grip">>({ entity, part, untilTick: tick })),
  dealings: mapOf(name, tick, MAX_DEALINGS),
  hasOptedIn: flag,
  healthJ: between(0, FULL_HEALTH_J),
  hurtAt: tick,
  getsUpAt: optional(tick),
  safeUntil: tick,
  triggers: listOf(entity, MAX_TRIGGERS),
});

export const players: Piece<Player> = {
  name: "players",
  shape: player,
  save: (state) => [...state.players.all],
  restore(row, { state }) {
    const { players: roster, entities, vocabulary } = state;
    const isPlayer = entities.groupOf(row.entity)?.classType === vocabulary.playerClass;
    const isNew = !roster.inSlot(row.slot) && !roster.of(row.entity);
    must(isPlayer && isNew, "a player with a slot and a player's entity to themselves");
    roster.replaceAll([...roster.all, row]);
  },
  finish({ state, isExact }) {
    if (isExact) return;
    for (const one of state.players.all) {
      if (one.tool) state.physics.stow(one.tool.entity);
      markPlace(state, one);
    }
  },
};
