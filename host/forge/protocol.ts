// What may be asked of the forge, and what it answers. All of it is plain JSON, so the same page
// code works alone, in a hosted world and for an assistant.
import type { ClassDocument, EntryOf, OverlayEntry } from "../../kernel/formats/documents.ts";
import type { IoValue } from "../../kernel/io/values.ts";
import type { Pose } from "../../kernel/space/pose.ts";

/** As JSON. It fits in one message to a hosted world. */
export const MAX_REQUEST_LENGTH = 62 * 1024;
/** The entries of one group, and the things of one clip. */
export const MAX_GROUP_ENTRIES = 512;

/** Who is asking. The host says this, never the request. */
export interface Asker {
  /** The same each time that this person plays in this world. */
  account: string;
  name: string;
  /** The world is theirs. */
  isOwner: boolean;
  /** Their player, if they have one. */
  slot?: number;
}

export interface ClassListing extends Pick<ClassDocument, "id" | "description"> {
  /** The title of the mod that defines it. */
  modTitle: string;
  /** An `object` has a body. A `zone` has none and acts on all around it, so it needs `mayChangeTown`. */
  sort: "object" | "logic" | "zone";
  /** With all that it inherits, and that its components add. */
  io: NonNullable<ClassDocument["io"]>;
  keyvalues: NonNullable<ClassDocument["keyvalues"]>;
  variants: string[];
  /** What a weld may hold. */
  parts: string[];
}

export interface LineListing {
  id: string;
  text: string;
  /** The values of a speaker's `voice` that may say it, besides `*`. Empty if any may. */
  voices: string[];
}

export interface ForgeCatalogue {
  classes: ClassListing[];
  /** Those that the world's rules allow: the parameters of `PlayVoice`. */
  lines: LineListing[];
  /** The parameters of `Speak`. */
  concepts: { id: string; description: string }[];
  /** False if no loaded mod gives speakers a voice. */
  canSpeak: boolean;
}

interface Owned {
  iid: string;
  /** A builder's id or a mod's. */
  owner: string;
  /** The builder whose layer holds it or, for a thing of the town or a mod, has changed it. */
  builder?: string;
  /** Who made it: a person's name, or `agent:` and an assistant's. */
  author?: string;
}

/** A placement, as the layers leave it. */
export interface ThingView
  extends Owned,
    Pick<EntryOf<"place">, "class" | "name" | "variant" | "kv" | "conns" | "parent">,
    Pick<EntryOf<"place">, "leasable" | "origin"> {
  /** 0 until the next tick has made it, or if it is destroyed or in a private instance. */
  entity: number;
  /** Where its entry puts it. Frames say where its entity has got to. */
  pose: Pose;
  /** Its wires reach only things of the same scope. */
  scope: string;
}

export interface JoinView
  extends Owned,
    Omit<EntryOf<"weld">, "op" | "reset">,
    Pick<EntryOf<"link">, "portA" | "portB"> {
  op: "weld" | "link";
}

/** An input that has arrived. Each end is an instance id or, for a spawn, `#` and its number. */
export interface Pulse {
  tick: number;
  /** `host` for a `fire` request, and a system's id for a mod's code. */
  source: string;
  output: string;
  target: string;
  input: string;
}

export interface LastOutput {
  iid: string;
  output: string;
  value: IoValue;
  tick: number;
}

export interface Gauge {
  used: number;
  limit: number;
}

export interface Budget {
  entities: Gauge;
  wires: Gauge;
  /** Past its limit, inputs wait their turn. */
  firesPerSecond: Gauge;
}

/** A builder, or someone present who could be one. */
export interface Person {
  account: string;
  name: string;
  /** Once they have built something. */
  builder?: string;
  isPresent: boolean;
  /** Their layer is up for review. */
  isProposing?: boolean;
  /** They may change the asker's work. */
  isMyBuddy: boolean;
  /** The asker may change theirs. */
  namesMe: boolean;
}

/** How things stand for the asker. `access.ts` reads it. */
export interface ForgeStatus {
  /** Why they cannot build here, if they cannot. */
  closed?: string;
  /** Their own builder's id, once they have one. */
  builder?: string;
  isOwner: boolean;
  /** Their layer is up for review. */
  isProposing?: boolean;
  isKids: boolean;
  /** They may move and remove the town's and mods' things, and place zones. */
  mayChangeTown: boolean;
  budget: Budget;
  /** What undo and redo would do, such as "Place bench". */
  undo?: string;
  redo?: string;
  /** Everyone but the asker. */
  people: Person[];
}

/** What has changed since the request's cursor. */
export interface Feed {
  tick: number;
  /** For the next request. */
  cursor: number[];
  /** Forget all that earlier feeds said: this is the first, or the world has been replaced. */
  isFresh: boolean;
  /** There was too much for one reply, so ask again at once. */
  hasMore: boolean;
  things: ThingView[];
  joins: JoinView[];
  /** Instance ids, of things and of joins. */
  gone: string[];
  pulses: Pulse[];
  outputs: LastOutput[];
  /** Sentences for the asker, such as that a buddy has overwritten their edit. */
  notices: string[];
  status: ForgeStatus;
}

export interface Problem {
  severity: "error" | "warning";
  /** The validator's, or the forge's own. */
  code: string;
  message: string;
  /** What it is about. */
  iid?: string;
}

/**
 * Entries that apply whole or not at all. Give a new thing or join an id like `#bench`, and use that
 * anywhere in the group: the forge replaces it with a real one. It also adds what follows from the
 * entries: children move with their parent, wires follow a new name, and a removal takes its welds
 * and the wires that name it by id.
 */
export interface Group {
  entries: OverlayEntry[];
  /** The builder in whose layer to make new things, if they name the asker a buddy. */
  into?: string;
  /** The assistant that proposed it. */
  agent?: string;
}

export interface Outcome {
  /** Such as "Place bench". */
  label: string;
  /** By `#` id, the real one. */
  made: Record<string, string>;
  /** As they stand afterwards. An entity is 0 until the next tick has made it. */
  things: ThingView[];
  joins: JoinView[];
  gone: string[];
  /** There was more than one reply holds. The feed has it all. */
  isPartial: boolean;
  warnings: Problem[];
}

/** A selection, with `#` ids and with places relative to its anchor. */
export interface Clip {
  kind: "clip";
  format: 1;
  entries: EntryOf<"place" | "weld" | "link">[];
}

export interface Copied {
  clip: Clip;
  anchor: Pose;
  /** The wires, joins and parents that led out of the selection. */
  dropped: { iid: string; text: string }[];
}

/** What one builder has done, as an overlay would hold it. */
export interface LayerExtract {
  /** Its instance ids start with this and `#`. */
  source: string;
  /** One for each thing or join, with every placement before whatever needs it. */
  entries: OverlayEntry[];
  /** The mods that it needs besides `core`, those that give its things their behaviour included. */
  uses: string[];
  touches: string[];
  /** The builder first, and then whoever else made a part of it. */
  credits: string[];
  /** Of `entries`. */
  hash: string;
}

/** Each kind of request, with its fields and its answer. Other modules add to this. */
export interface ForgeKinds {
  catalogue: { ask: object; answer: ForgeCatalogue };
  /** Ask about ten times a second while editing. Without a cursor, it starts from nothing. */
  feed: { ask: { cursor?: number[] }; answer: Feed };
  /** What `apply` would answer. It changes nothing. */
  check: { ask: Group; answer: Outcome };
  apply: { ask: Group; answer: Outcome };
  undo: { ask: object; answer: Outcome };
  redo: { ask: object; answer: Outcome };
  /** The anchor is by default under the middle of the selection, and not turned. */
  copy: { ask: { iids: string[]; anchor?: Pose }; answer: Copied };
  paste: { ask: { clip: Clip; at: Pose; into?: string; isTrial?: boolean }; answer: Outcome };
  /** Takes back what a layer has done to things of the town or of mods. */
  revert: { ask: { iids: string[] }; answer: Outcome };
  /** Empties a layer, by default the asker's. The world's owner may empty any. It can be undone. */
  clear: { ask: { builder?: string }; answer: Outcome };
  /** Makes things anew from their entries, by default all the asker's: for trying a build again. */
  restart: { ask: { iids?: string[] }; answer: { count: number } };
  fire: { ask: { iid: string; input: string; value?: IoValue }; answer: object };
  buddy: { ask: { account: string; isBuddy: boolean }; answer: object };
  /** By default the asker's. */
  layer: { ask: { builder?: string }; answer: LayerExtract };
}

export type ForgeKind = keyof ForgeKinds;
export type AskOf<Kind extends ForgeKind> = ForgeKinds[Kind]["ask"];
export type AnswerOf<Kind extends ForgeKind> = ForgeKinds[Kind]["answer"];

export type ForgeRequest<Kind extends ForgeKind = ForgeKind> = {
  [One in Kind]: { kind: One } & AskOf<One>;
}[Kind];

export interface ForgeRefusal {
  ok: false;
  /** The first problem, as a sentence to show. */
  reason: string;
  problems: Problem[];
}

export type ForgeReply<Kind extends ForgeKind = ForgeKind> =
  ({ ok: true } & AnswerOf<Kind>) | ForgeRefusal;

/** The worker's one call. `askForge` gives it the types of each kind. */
export interface ForgeCalls {
  forge(request: ForgeRequest): Promise<ForgeReply>;
}

export function askForge<Kind extends ForgeKind>(
  link: { call(name: "forge", request: ForgeRequest): Promise<ForgeReply> },
  request: { kind: Kind } & AskOf<Kind>,
): Promise<ForgeReply<Kind>> {
  return link.call("forge", request as ForgeRequest) as Promise<ForgeReply<Kind>>;
}
