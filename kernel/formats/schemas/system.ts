import { PHASES } from "../../schedule/order.ts";
import {
  choice,
  flag,
  object,
  optional,
  required,
  set,
  table,
  wholeNumber,
} from "./building-blocks.ts";
import { contentHeader } from "./envelope.ts";
import { dispensableReference, eventName, pascalName, vocabularyName } from "./identifiers.ts";

const names = set(vocabularyName, { maxItems: 256 });
const events = set(eventName, { maxItems: 256 });
const systems = set(dispensableReference("system"), { maxItems: 256 });

export const querySpec = object({
  with: required(
    set(vocabularyName, { minItems: 1, maxItems: 64 }),
    "Components that a row must carry. Each is in the system's `reads` or `writes`.",
  ),
  without: optional(names, "Components that it must lack. Each is in `reads` or `writes`."),
  own: optional(flag, "Only the mod's own entities."),
});

const phase = choice(PHASES, {
  retired: {
    clock: 'Use "environment".',
    fields: 'Use "systems".',
    rules: 'Use "systems".',
    motion: 'Use "physics".',
    present: 'Use "post".',
  },
});

export const system = object(
  {
    ...contentHeader("system"),
    phase: required(
      phase,
      "When in the tick it runs. `migrate` runs once, when another version opens a save, " +
        "and `warm` fills each fresh instance's caches.",
    ),
    mode: required(
      choice(["deterministic", "authoritative", "cosmetic"]),
      "Who runs it: every peer, the server, or each client for show. Cosmetic goes with `post`.",
    ),
    after: optional(systems, "Systems of the same phase that run first."),
    before: optional(systems, "Systems of the same phase that run later."),
    every: optional(wholeNumber(1, 3600), "Run on ticks divisible by this. The default is 1."),
    reads: optional(names, "The components that it reads."),
    writes: optional(names, "The components that it writes, and may also read."),
    fieldsRead: optional(names, "The fields that it reads."),
    fieldsWritten: optional(names, "The fields that it writes, and may also read."),
    eventsIn: optional(events, "The events that it hears."),
    eventsOut: optional(events, "The events that it raises."),
    queries: optional(
      table(pascalName, querySpec, { maxProperties: 16 }),
      "The rows that it gets, keyed by the name of the class that the SDK generates.",
    ),
  },
  { retired: { rateHz: 'Use "every": k, which runs at 60/k Hz.' } },
);
