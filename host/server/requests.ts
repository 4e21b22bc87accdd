// Answers a guest's requests. Who asks is the connection's word, never the request's.
import {
  listOf,
  record,
  type Shape,
  ShapeError,
  text,
  tuple,
  whole,
} from "../../kernel/formats/shapes.ts";
import type { AnyonesCalls, OwnersCalls, RoomReply, RoomRequest } from "../net/room-calls.ts";
import { MAX_REPLY_LENGTH } from "../net/wire/server-messages.ts";
import { WireError } from "../net/wire/wire-error.ts";
import { findEntities, fireAt } from "../runtime/console/entity-finder.ts";
import { listGamemodes, setGamemode } from "../runtime/console/gamemodes.ts";
import { type Member, playerIn } from "./members.ts";
import type { Room } from "./room.ts";

interface Answerer<Args extends unknown[], Value> {
  args: Shape<Args>;
  answer(room: Room, member: Member, ...args: Args): Value;
}

type Answerers<Calls> = {
  [Name in keyof Calls]: Calls[Name] extends (...args: infer Args) => infer Value
    ? Answerer<Args, Value>
    : never;
};

const TOO_MANY = JSON.stringify({ refusal: "Too many requests. Slow down." });
const TOO_LONG = JSON.stringify({ refusal: "The answer is too long to send." });

const none = tuple<[]>();
const words = text(1024);
const wordsOrNull: Shape<string | null> = (value) => (value === null ? null : words(value));
const anything: Shape<unknown> = (value) => value;
const requestShape = record<RoomRequest>({ name: text(64), args: listOf(anything, 8) });

const ANYONES: Answerers<AnyonesCalls> = {
  gamemodes: {
    args: none,
    answer: ({ world, loaded }, { slot }) => listGamemodes(world, loaded, slot),
  },
  usage: { args: none, answer: ({ stage }, { slot }) => stage.meterOf(slot).read() },
};

const OWNERS: Answerers<OwnersCalls> = {
  kick: { args: tuple<[number]>(whole()), answer: (room, _, slot) => room.kick(slot) },
  invite: { args: none, answer: ({ door }) => door.invite },
  renewInvite: { args: none, answer: (room) => room.renewInvite() },
  setGamemode: {
    args: tuple<[string | null]>(wordsOrNull),
    answer: ({ world }, _, id) => setGamemode(world, id),
  },
  fire: {
    args: tuple<[string, string, string | null]>(words, words, wordsOrNull),
    answer: ({ world }, { slot }, target, input, value) =>
      fireAt(world, world.instanceOf(slot), { target, input, value }),
  },
  findEntities: {
    args: tuple<[string]>(words),
    answer: ({ world }, { slot }, wanted) =>
      findEntities(world.realmOf(slot).state, wanted, playerIn(world, slot)?.position ?? [0, 0, 0]),
  },
};

const ANSWERERS = new Map<string, Answerer<unknown[], unknown>>(
  Object.entries({ ...ANYONES, ...OWNERS }),
);

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new WireError("A request must be JSON.");
  }
}

function replyTo(room: Room, member: Member, json: string): RoomReply {
  try {
    const { name, args } = requestShape(parse(json));
    if (name === "forge") return { value: room.forge.ask(member.asker, args[0]) };
    const answerer = ANSWERERS.get(name);
    if (!answerer) return { refusal: "A hosted world cannot do that." };
    if (name in OWNERS && !member.isOwner) return { refusal: "Only the owner can do that." };
    return { value: answerer.answer(room, member, ...answerer.args(args)) ?? null };
  } catch (error) {
    if (!(error instanceof ShapeError)) throw error;
    throw new WireError(`Part of a request ${error.message}.`);
  }
}

/** Gives a `RoomReply` as JSON. Throws `WireError` for one that no game of this version would make. */
export function answer(room: Room, member: Member, json: string): string {
  const { requests, answering } = member.allowances;
  if (!requests.spend()) return TOO_MANY;
  const write = (): string => JSON.stringify(replyTo(room, member, json));
  // The owner can always kick.
  const reply = member.isOwner ? write() : (answering.spendOn(write) ?? TOO_MANY);
  return Buffer.byteLength(reply) > MAX_REPLY_LENGTH ? TOO_LONG : reply;
}
