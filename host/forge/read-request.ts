// A request may be anything at all. What comes out of here is bounded JSON of a known shape.
import { newerFormatText } from "../../kernel/formats/migrations.ts";
import {
  type Fields,
  flag,
  isPlainObject,
  listOf,
  oneOf,
  optional,
  record,
  type Shape,
  ShapeError,
  text,
  whole,
} from "../../kernel/formats/shapes.ts";
import { anyObject, ioValue, pose } from "../../kernel/state/value-shapes.ts";
import {
  type AskOf,
  type Clip,
  type Group,
  MAX_GROUP_ENTRIES,
  MAX_REQUEST_LENGTH,
} from "./protocol.ts";
import { asSentence, Refusal } from "./refusal.ts";

const MAX_DEPTH = 16;
/** Half of a character, which has no canonical JSON. */
const LONE_SURROGATE = /\p{Surrogate}/u;

const iids = listOf(text(), MAX_GROUP_ENTRIES);
const builder = optional(text());

/** The validator checks each, and says more than a shape could. */
function entries<Entry>(): Shape<Entry[]> {
  return listOf(anyObject<Entry>(), MAX_GROUP_ENTRIES);
}

export const GROUP_FIELDS: Fields<Group> = {
  entries: entries(),
  into: builder,
  agent: optional(text(64)),
};

const CLIP_FORMAT = 1;
const clipOfOurFormat = record<Clip>({
  kind: oneOf("clip"),
  format: oneOf(CLIP_FORMAT),
  entries: entries(),
});

/** A browser keeps clips, and a later format may have other keys. */
function clip(value: unknown): Clip {
  const { kind, format } = Object(value);
  if (kind !== "clip" || !Number.isInteger(format) || format <= CLIP_FORMAT) {
    return clipOfOurFormat(value);
  }
  throw new Refusal("newer-format", asSentence(newerFormatText(kind, format, CLIP_FORMAT)));
}

const fields = <Ask>(ofAsk: Fields<Ask>): Fields<Ask> => ofAsk;

export const FIELDS = {
  feed: fields<AskOf<"feed">>({ cursor: optional(listOf(whole(), 4)) }),
  copy: fields<AskOf<"copy">>({ iids, anchor: optional(pose) }),
  paste: fields<AskOf<"paste">>({
    clip,
    at: pose,
    into: builder,
    isTrial: optional(flag),
  }),
  revert: fields<AskOf<"revert">>({ iids }),
  restart: fields<AskOf<"restart">>({ iids: optional(iids) }),
  fire: fields<AskOf<"fire">>({ iid: text(), input: text(), value: optional(ioValue) }),
  buddy: fields<AskOf<"buddy">>({ account: text(), isBuddy: flag }),
  ofBuilder: fields<AskOf<"layer">>({ builder }),
};

function isTame(value: unknown, depth: number): boolean {
  if (typeof value === "string") return !LONE_SURROGATE.test(value);
  if (typeof value !== "object" || value === null) return true;
  const isTameEntry = ([key, child]: [string, unknown]): boolean =>
    key !== "__proto__" && isTame(key, depth) && isTame(child, depth + 1);
  return depth < MAX_DEPTH && Object.entries(value).every(isTameEntry);
}

function jsonOf(request: unknown): string {
  try {
    return JSON.stringify(request) ?? "null";
  } catch {
    throw new Refusal("bad-request", "A request must be JSON, and not deeply nested.");
  }
}

/** A copy, so that whoever asked keeps no hold on what goes into the world. */
export function readRequest(request: unknown): { kind: unknown; ask: object } {
  const json = jsonOf(request);
  if (json.length > MAX_REQUEST_LENGTH) {
    const message = `A request may be at most ${MAX_REQUEST_LENGTH / 1024} KB. Do this in smaller parts.`;
    throw new Refusal("too-large", message);
  }
  const copy: unknown = JSON.parse(json);
  if (!isPlainObject(copy)) throw new Refusal("bad-request", "A request must be an object.");
  if (!isTame(copy, 0)) {
    const message = "This request is nested too deeply, or has a key or text that cannot be kept.";
    throw new Refusal("bad-request", message);
  }
  const { kind, ...ask } = copy;
  return { kind, ask };
}

export function readAsk<Ask>(shape: Shape<Ask>, ask: object): Ask {
  try {
    return shape(ask);
  } catch (error) {
    if (!(error instanceof ShapeError)) throw error;
    const path = JSON.stringify(error.path.join(".").slice(0, 80));
    throw new Refusal("bad-request", `In this request, ${path} ${error.message}.`);
  }
}
