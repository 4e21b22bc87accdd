// What a recorded input may be. The type checker demands an entry for every kind and field.

import { BUILDER_FIELDS, type Builder } from "../../../kernel/builders/builders.ts";
import { type CanonRow, canonRowFields } from "../../../kernel/builders/canon-log.ts";
import {
  type Fields,
  flag,
  isPlainObject,
  lanes,
  listOf,
  matching,
  oneOf,
  optional,
  record,
  type Shape,
  text,
  tuple,
} from "../../../kernel/formats/shapes.ts";
import { unionOf } from "../../../kernel/formats/union-shape.ts";
import type { IoValue } from "../../../kernel/io/values.ts";
import { LAYERS } from "../../../kernel/overlays/change.ts";
import type { Revision } from "../../../kernel/overlays/revision.ts";
import type { Driving, Motion, Walking } from "../../../kernel/ownership/motion.ts";
import { ACTIONS, type Arrival } from "../../../kernel/players/inputs.ts";
import type { PartOf } from "../../../kernel/players/player.ts";
import type { Vec3 } from "../../../kernel/space/pose.ts";
import { entryShape } from "../stored/entry-shape.ts";
import type { WorldInput } from "../world-input.ts";

type InputOf<Kind> = WorldInput & { kind: Kind };

/** More than any world takes notice of. */
const MAX_TEXT_LENGTH = 65_536;

/** NaN too: a world ignores what makes no sense, but it has been recorded by then. */
const number = matching<number>((value) => typeof value === "number", "a number");
const pair = tuple<readonly [number, number]>(number, number);
const vector = tuple<Vec3>(number, number, number);
const instance = optional(number);
const words = text(MAX_TEXT_LENGTH);

export const arrivalShape = record<Arrival>({ position: vector, yawRad: optional(number) });

const ioValue = matching<IoValue>(
  (value) =>
    Array.isArray(value)
      ? value.every((lane) => typeof lane === "number")
      : value === null || ["boolean", "number", "string"].includes(typeof value),
  "a value that a wire can carry",
);

const walking = record<Walking>({
  kind: oneOf("walking"),
  platform: optional(record<PartOf>({ entity: number, part: number })),
  position: vector,
  velocity: vector,
  airTicks: number,
  jumpTicks: number,
});
const driving = record<Driving>({ kind: oneOf("driving"), lanes: lanes(Float32Array) });
const motion: Shape<Motion> = (value) =>
  isPlainObject(value) && value.kind === "walking" ? walking(value) : driving(value);

const FIELDS: { [Kind in WorldInput["kind"]]: Fields<Omit<InputOf<Kind>, "kind">> } = {
  join: {
    slot: number,
    name: words,
    account: optional(words),
    at: optional(arrivalShape),
  },
  leave: { slot: number },
  rename: { slot: number, name: words },
  respawn: { slot: number },
  "opt-in": { slot: number, isOn: flag },
  "take-part": { slot: number, isOn: flag },
  controls: { slot: number, move: pair, pedals: optional(pair), yawRad: number, pitchRad: number },
  action: { slot: number, action: oneOf(...ACTIONS), isDown: flag },
  "grant-body": { slot: number, entity: number, epoch: number },
  "release-body": { slot: number },
  "move-body": {
    slot: number,
    entity: number,
    epoch: number,
    motion,
    workings: optional(lanes(Float32Array)),
  },
  "press-button": { player: number, mod: words, id: words },
  "fire-input": { entity: number, input: words, value: ioValue, instance },
  "change-layer": {
    change: record<InputOf<"change-layer">["change"]>({
      layer: oneOf(...LAYERS),
      author: text(),
      source: text(),
      entry: entryShape,
    }),
    instance,
  },
  "revise-layer": {
    layer: oneOf(...LAYERS),
    revisions: listOf(
      record<Revision>({ author: text(), key: text(), entry: optional(entryShape) }),
    ),
    instance,
  },
  "place-afresh": { keys: listOf(text()), instance },
  "set-builder": { builder: record<Builder>(BUILDER_FIELDS), instance },
  "append-canon": { rows: listOf(record<CanonRow>(canonRowFields(entryShape))), instance },
  "start-gamemode": { mod: text(), instance },
  "stop-gamemode": { instance },
  reset: { occasion: oneOf("session", "wipe"), instance },
  "suspend-slow-mod": { mod: text(), instance },
  "bar-slow-bodies": { mod: text(), instance },
  "open-instance": { session: number },
  evacuate: { session: number },
  "close-instance": { session: number },
};

export const inputShape = unionOf(FIELDS) as Shape<WorldInput>;
