// Response rules: a concept is raised, the best-matching rule picks a response, and that a line.
import Type from "typebox";
import {
  choice,
  either,
  flag,
  list,
  matching,
  nonNegative,
  nothing,
  object,
  optional,
  quantity,
  required,
  set,
  table,
  tagged,
  text,
} from "./building-blocks.ts";
import { contentHeader, prose } from "./envelope.ts";
import { hash, localName, reference } from "./identifiers.ts";

export const concept = object({
  ...contentHeader("concept"),
  desc: required(prose, "When it is raised."),
  facts: optional(set(text(), { maxItems: 64 }), "The facts that come with it."),
  open: optional(flag, "Any mod's rules may answer it for any speaker, not just their own."),
});

const factValue = Type.Unsafe<boolean | number | string>({
  type: ["boolean", "number", "string"],
  maxLength: 64,
  expected: "true, false, a number or text of at most 64 characters",
});

const test = {
  key: required(
    matching(
      "(?:speaker|memory|world|event|player)(?:\\.[A-Za-z0-9_:-]+)+",
      'a dotted key that starts with "speaker.", "memory.", "world.", "event." or "player."',
    ),
    "The fact to test.",
  ),
  op: required(
    choice(["eq", "ne", "lt", "le", "gt", "ge", "in", "nin", "exists", "absent"]),
    "The test.",
  ),
  value: optional(
    either({ type: "array" }, list(factValue, { maxItems: 16 }), factValue),
    "A list for in and nin, and nothing for exists and absent.",
  ),
  weight: optional(nonNegative, "What a match adds to the rule's score. The default is 1."),
};

export const criterion = object({ ...contentHeader("criterion"), ...test });

const once = Type.Unsafe<false | "speaker" | "world">({ enum: [false, "speaker", "world"] });

const remembered = either(
  { type: "object" },
  object({ inc: required(quantity, "Added to the fact.") }),
  factValue,
);

export const rule = object({
  ...contentHeader("rule"),
  concept: required(reference("concept"), "What it answers."),
  criteria: required(
    list(either({ type: "object" }, object(test), reference("criterion")), { maxItems: 32 }),
    "What must hold: criteria's ids, or tests written in place.",
  ),
  response: required(reference("response"), "What is said."),
  once: optional(once, "Whether it fires only once for each speaker, or once in the world."),
  cooldown: optional(
    object({
      speaker: optional(nonNegative, "Seconds before the same speaker may use it again."),
      global: optional(nonNegative, "Seconds before anyone may use it again."),
    }),
    "How long it rests.",
  ),
  remember: optional(table(localName, remembered, { maxProperties: 8 }), "Facts that it sets."),
});

export const response = object({
  ...contentHeader("response"),
  lines: required(
    list(reference("line"), { minItems: 1, maxItems: 256 }),
    "Played in a shuffled order.",
  ),
});

const hashOrNull = either({ type: "null" }, nothing, hash);

const recordedAudio = object(
  {
    ref: required(hashOrNull, "The recording's hash."),
    visemes: required(hashOrNull, "The hash of its mouth shapes."),
    release: required(reference("release"), "The performer's permission."),
  },
  { expected: "null or an object" },
);

const archetype = text(64);

export const line = object({
  ...contentHeader("line"),
  text: required(text(1000), "What is said, and shown as a subtitle."),
  speaker: required(
    either({ type: "array" }, set(archetype, { minItems: 1, maxItems: 16 }), archetype),
    'The kinds of speaker that may say it, or "*" for any.',
  ),
  content: required(
    object(
      {
        language: required(
          choice(["none", "mild", "strong"]),
          "It plays only if the world allows this.",
        ),
      },
      { retired: { rating: 'Use "language".' } },
    ),
    "What it contains.",
  ),
  audio: required(either({ type: "null" }, nothing, recordedAudio), "Its recording, or null."),
});

const opaqueReference = matching(
  "[A-Za-z0-9][A-Za-z0-9_:-]*",
  'an opaque reference like "r-7f3a9c", never a person\'s name or address',
);

export const release = object(
  {
    ...contentHeader("release"),
    performer: required(opaqueReference, "A reference to the signed release, not an account."),
    scope: required(set(choice(["game", "trailers", "steam"])), "Where the voice may be used."),
    cloning: required(flag, "Whether the voice may be cloned."),
    minor: required(flag, "The performer is under 18."),
    countersignedBy: optional(
      opaqueReference,
      "A reference to a parent's consent. Required for a minor.",
    ),
    publishName: optional(flag, "The performer may be credited. Never for a minor."),
  },
  { retired: { countersigned_by: 'Use "countersignedBy".', publish_name: 'Use "publishName".' } },
);

export const dialoguePack = object({
  ...contentHeader("dialogue-pack"),
  entries: required(
    list(tagged("kind", [concept, criterion, rule, response, line, release])),
    "Whole documents, each with its own id.",
  ),
});
