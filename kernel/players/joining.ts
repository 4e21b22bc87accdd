import { bytesToHex } from "@noble/hashes/utils.js";
import { WORLD_RADIUS_M } from "../formats/space.ts";
import { wrapAngle } from "../space/angles.ts";
import { DigestWriter } from "../state/digest-writer.ts";
import type { WorldState } from "../state/world-state.ts";
import { FULL_HEALTH_J } from "./health.ts";
import { type Arrival, type Join, MAX_PLAYERS } from "./inputs.ts";
import { NEVER, type Player, standingStill } from "./player.ts";

export const MAX_NAME_CHARACTERS = 32;
const PSEUDONYM_BYTES = 8;
/** Control characters, halves of characters, and the marks that reverse the text after them. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]/gu;

/** It may come to nothing. */
export function printableName(name: string): string {
  const characters = [...name.replace(UNPRINTABLE, "").trim()];
  return characters.slice(0, MAX_NAME_CHARACTERS).join("");
}

export function displayName({ name, slot }: Pick<Join, "name" | "slot">): string {
  return printableName(name) || `Player ${slot + 1}`;
}

export function isInWorld({ position, yawRad = 0 }: Arrival): boolean {
  return Number.isFinite(yawRad) && position.every((m) => Math.abs(m) <= WORLD_RADIUS_M);
}

export function spawnOf({ players }: WorldState, slot: number): Arrival {
  return players.spawns[slot % players.spawns.length];
}

export function identityOf(account: string): string {
  return bytesToHex(new DigestWriter().text(account).digest());
}

/** Undefined if the slot is taken, or is not one. */
export function admit(state: WorldState, join: Join): Player | undefined {
  const { players, entities, vocabulary, core } = state;
  const { slot, account = displayName(join) } = join;
  const isSlot = Number.isInteger(slot) && slot >= 0 && slot < MAX_PLAYERS;
  if (!isSlot || players.inSlot(slot)) return undefined;
  const at = join.at && isInWorld(join.at) ? join.at : undefined;
  const { position, yawRad = 0 } = at ?? spawnOf(state, slot);
  const player: Player = {
    slot,
    entity: entities.create(core, vocabulary.playerClass, `player#${slot}`),
    name: displayName(join),
    identity: identityOf(account),
    move: [0, 0],
    pedals: [0, 0],
    yawRad: wrapAngle(yawRad),
    pitchRad: 0,
    buttons: new Map(),
    position: [...position],
    gait: standingStill(),
    arriving: at ? "here" : "spawn",
    footholds: [],
    dealings: new Map(),
    hasOptedIn: false,
    healthJ: FULL_HEALTH_J,
    hurtAt: NEVER,
    safeUntil: 0,
    triggers: [],
  };
  players.replaceAll([...players.all, player]);
  return player;
}

/** The same whenever that account plays in this world, and different for each mod. */
export function pseudonymOf({ seed }: WorldState, { identity }: Player, mod: string): string {
  const digest = new DigestWriter().text(seed).text(mod).text(identity).digest();
  return bytesToHex(digest.subarray(0, PSEUDONYM_BYTES));
}
