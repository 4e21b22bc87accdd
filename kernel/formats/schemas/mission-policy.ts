// The keys of a mission that only its runner reads: how it is offered, shown and generated.
import {
  INSTANCE_ID,
  INSTANCE_NAME,
  MAX_INSTANCE_ID_LENGTH,
  REGISTRY_ID,
  SNAKE_CASE,
} from "../grammar.ts";
import {
  between,
  either,
  flag,
  having,
  list,
  matching,
  object,
  optional,
  pair,
  range,
  ratio,
  required,
  set,
  wholeNumber,
} from "./building-blocks.ts";
import { contentId, instanceOrRegistryId, localName } from "./identifiers.ts";
import { WITH_PARAM } from "./io.ts";
import { location } from "./overlay.ts";

export const paramName = matching("[a-z][a-z0-9_]*", 'a lower-case name like "drop_off"', 64);

/** Within this a 32-bit float, which is how a mod reads a document's numbers, is exact. */
const pickedNumber = wholeNumber(-16_000_000, 16_000_000);

const among = object({
  among: required(
    list(either({ type: "number" }, pickedNumber, instanceOrRegistryId), {
      minItems: 1,
      maxItems: 256,
    }),
    "One of these ids or numbers.",
  ),
});

const numberBetween = object({
  between: required(range(pickedNumber), "A whole number from the first to the second."),
});

const alongRoute = object({
  route: required(pair(paramName), 'The shortest drive between two params, or "start".'),
  fraction: required(ratio, "How far along it the point is. It faces the way that the route goes."),
});

const ofKind = object(
  {
    kind: required(
      matching(SNAKE_CASE, 'a snake_case word like "building"', 64),
      "A registry entry of this kind.",
    ),
    from: optional(paramName, 'The param that distances are from. The default is "start".'),
    distanceM: optional(range(between(0, 100_000)), "The least and the most."),
    byRoad: optional(flag, "There must be a route to it, and distances are along that."),
    named: optional(flag, "It must have a name, such as an address."),
    nearest: optional(flag, "The nearest that fits, in a straight line, and not one at random."),
  },
  { expected: 'an object with "kind", "route", "among" or "between"' },
);

export const pick = either(
  having("among"),
  among,
  either(
    having("between"),
    numberBetween,
    either({ anyOf: [having("route"), having("fraction")] }, alongRoute, ofKind),
  ),
);

function phrase(purpose: string) {
  return optional(contentId, `${purpose} A string table's id, "/" and one of its keys.`);
}

export const offerKeys = {
  title: phrase("Its name."),
  brief: phrase("What players are told before it starts."),
  start: optional(
    object({
      at: required(location, "The middle of the ring, on the ground."),
      radiusM: optional(between(0.5, 10), "The default is 1.5."),
    }),
    "The marker that players stand in to start it. Left out, it is ahead of the spawn point.",
  ),
};

const whereabouts = matching(
  `${INSTANCE_ID}|${INSTANCE_NAME}\\*?|${REGISTRY_ID}|${WITH_PARAM}`,
  "a name from the mission's layer, an instance id, a registry id or a parameter",
  MAX_INSTANCE_ID_LENGTH,
);

export const objectiveKeys = {
  after: optional(
    set(localName, { maxItems: 8 }),
    "Objectives higher in the list. It is hidden, and cannot be done, until they are.",
  ),
  waypoint: optional(whereabouts, "Where its ring is. The default is the target in `done`."),
  bring: optional(
    object({
      target: required(whereabouts, "What must be brought. With a `*`, all that match."),
      withinM: required(between(0, 1000), "How near to the waypoint."),
    }),
    "It is not done until this has been brought too.",
  ),
  countdownS: optional(
    between(1, 86_400),
    "Once it is done, the mission has only this long left. If it is optional too, it is never shown.",
  ),
  ringM: optional(
    between(0, 20),
    "The radius of the ring at its waypoint. The default is 1, and 0 shows no waypoint.",
  ),
};

export const failKeys = { text: phrase("What players are told when one of `on` fires.") };
