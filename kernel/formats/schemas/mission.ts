import {
  INSTANCE_ID,
  INSTANCE_NAME,
  MAX_INSTANCE_ID_LENGTH,
  REGISTRY_ID,
  SEGMENT,
} from "../grammar.ts";
import { MAX_MONEY } from "../rules.ts";
import { modulePath } from "./asset-paths.ts";
import {
  between,
  choice,
  flag,
  list,
  matching,
  object,
  optional,
  positive,
  range,
  required,
  table,
  text,
  wholeNumber,
} from "./building-blocks.ts";
import { contentHeader, prose } from "./envelope.ts";
import { contentId, hash, localName, pascalName, reference } from "./identifiers.ts";
import { connection, paramType, WITH_PARAM } from "./io.ts";
import { failKeys, objectiveKeys, offerKeys, paramName, pick } from "./mission-policy.ts";
import { capabilities, descriptors } from "./mod.ts";
import { overlayEntry } from "./overlay.ts";

const outputRef = object(
  {
    target: required(
      matching(
        `${INSTANCE_ID}|${INSTANCE_NAME}|${WITH_PARAM}`,
        "an instance id or a name from the mission's layer",
        MAX_INSTANCE_ID_LENGTH,
      ),
      "An instance of the mission's layer, or one that it leases.",
    ),
    output: required(pascalName, "The output to wait for."),
  },
  { expected: 'an object with "target" and "output"' },
);

const param = object({
  type: required(choice(["reg", "point", "iid", "int"]), "What it stands for."),
  pick: optional(pick, "How the mission's runner chooses it."),
});

const lease = object({
  target: required(
    matching(
      `${INSTANCE_ID}|${REGISTRY_ID}|${WITH_PARAM}`,
      "a registry id or an instance id",
      MAX_INSTANCE_ID_LENGTH,
    ),
    "What it borrows from the shared world.",
  ),
  mode: required(choice(["exclusive", "shared-read"]), "Only an exclusive lease allows changes."),
});

const money = between(0, MAX_MONEY);
const connections = list(connection, { maxItems: 256 });

const objective = object({
  id: required(localName, "Unique in the mission."),
  text: required(contentId, 'A string table\'s id, "/" and one of its keys.'),
  done: required(
    object({ on: required(outputRef, "The output that completes it.") }),
    "When it is done.",
  ),
  optional: optional(flag, "The mission can succeed without it."),
  ...objectiveKeys,
  reward: optional(money, "Added to what success pays, if it was done."),
  conns: optional(connections, 'What its outputs trigger: "OnBegin" and "OnDone".'),
});

const script = object({
  system: optional(reference("system"), "One of this mod's systems, called for each session."),
  module: optional(modulePath, "The module that holds it."),
  hash: optional(hash, "Of that module."),
  caps: required(capabilities, "What it may do: some of the mod's own capabilities."),
});

export const mission = object({
  ...contentHeader("mission"),
  ...offerKeys,
  type: required(choice(["rails", "generated"]), "A set piece, or a template with `params`."),
  placement: required(
    choice(["private_only", "prefer_shared"]),
    "prefer_shared runs in the shared world when all its leases are free.",
  ),
  players: required(range(wholeNumber(1, 256)), "The fewest and the most."),
  params: optional(table(paramName, param, { maxProperties: 64 }), "Chosen for each run."),
  leases: optional(list(lease, { maxItems: 256 }), "What it borrows, all or nothing."),
  layer: optional(
    list(overlayEntry, { maxItems: 1024 }),
    "What exists while it runs. Names are local to it.",
  ),
  objectives: required(list(objective, { maxItems: 64 }), "It succeeds when these are done."),
  fail: optional(
    object({
      on: optional(list(outputRef, { maxItems: 256 }), "It fails when any of these fires."),
      timeoutS: optional(positive, "It fails after this long."),
      ...failKeys,
    }),
    "How it is lost.",
  ),
  conns: optional(connections, 'What its own output, "OnStart", triggers.'),
  script: optional(script, "Code for what connections cannot express."),
  consequences: optional(
    list(overlayEntry, { maxItems: 256 }),
    "Written to the world on success. Each needs `reset`.",
  ),
  rewards: optional(
    object({ money: optional(money, "To each player, once.") }),
    "What success pays.",
  ),
  descriptors: optional(descriptors, "What it adds to a world's rating."),
  state: optional(
    object({
      fields: required(table(localName, paramType, { maxProperties: 64 }), "Types, by name."),
    }),
    "What its script keeps for each run.",
  ),
});

export const strings = object({
  ...contentHeader("strings"),
  locale: optional(text(35), 'A language tag, such as "en-GB".'),
  entries: required(
    table(matching(SEGMENT, 'a lower-case key like "open-vault"', 64), prose),
    'Text by key. Documents name one as this table\'s id, "/" and the key.',
  ),
});
