// Entity I/O: what a class or component declares, and the connections between instances.
import Type from "typebox";
import { MAX_INSTANCE_ID_LENGTH, WIRE_TARGET } from "../grammar.ts";
import { MAX_DELAY_S } from "../params.ts";
import {
  anything,
  between,
  choice,
  either,
  matching,
  nothing,
  object,
  optional,
  required,
  set,
  table,
} from "./building-blocks.ts";
import { pascalName } from "./identifiers.ts";

export const paramType = choice(["void", "bool", "int", "float", "string", "vec3", "iid", "id"]);

const ports = table(pascalName, either({ type: "null" }, nothing, paramType), {
  maxProperties: 256,
});

/** What a phrase may call an input's value. For an id, each but the first says what it names. */
const VALUE_WORDS = "value|line|concept|class";

const phrase = matching(
  `[^{}]*\\{it\\}[^{}]*(?:\\{(?:${VALUE_WORDS})\\}[^{}]*)?`,
  `words with one {it}, and after it at most one of {${VALUE_WORDS.replaceAll("|", "}, {")}}`,
  80,
);

export const io = object({
  inputs: optional(ports, "What it can be told to do, with each parameter's type or null."),
  outputs: optional(ports, "What it announces, with each value's type or null."),
  public: optional(set(pascalName), 'The inputs that "!activator" and "!player" may reach.'),
  fires: optional(
    table(pascalName, set(pascalName, { maxItems: 32 }), { maxProperties: 256 }),
    "By input, the outputs that it can fire every time. `check` uses this to find loops.",
  ),
  wording: optional(
    table(pascalName, phrase, { maxProperties: 512 }),
    'By input or output, how the forge reads it in a sentence, as in "{it} opens".',
  ),
});

/** A mission may write `${param}` for part or all of a value. Its own check reads the grammar. */
export const WITH_PARAM = ".*\\$\\{.*";

export const connection = object(
  {
    output: required(pascalName, "The output that fires this connection."),
    target: required(
      matching(
        `${WIRE_TARGET}|${WITH_PARAM}`,
        'an instance id, a name, "name*", "!self", "!activator", "!caller" or "!player"',
        MAX_INSTANCE_ID_LENGTH,
      ),
      "Who receives it. Names and wildcards match only this mod's instances.",
    ),
    input: required(pascalName, "The input to deliver."),
    param: optional(anything, "Left out, the output's own value is passed on."),
    delay: optional(between(0, MAX_DELAY_S), "Seconds, rounded up to ticks. 0 is the next tick."),
    times: optional(
      Type.Integer({
        minimum: -1,
        maximum: 0x7fff_ffff,
        not: { const: 0 },
        expected: "a whole number of at least 1, or -1 for no limit",
      }),
      "How often it may fire. -1, the default, is no limit.",
    ),
  },
  { retired: { once: 'Use "times": 1.' } },
);
