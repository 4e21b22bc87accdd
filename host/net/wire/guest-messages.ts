// All that a guest may say. An entry here gives a message its type and its check.

import {
  between,
  flag,
  listOf,
  oneOf,
  optional,
  record,
  text,
  tuple,
  whole,
} from "../../../kernel/formats/shapes.ts";
import { type UnionOf, unionOf } from "../../../kernel/formats/union-shape.ts";
import { ACTIONS } from "../../../kernel/players/inputs.ts";
import { MAX_BUTTON_ID_BYTES } from "../../../kernel/present/buttons.ts";
import {
  MAX_STEERING_PER_MESSAGE,
  MAX_STEPS_PER_MESSAGE,
  type Steps,
} from "../authority/exchange.ts";
import { REF, report } from "./authority-shapes.ts";
import { finite, look, MAX_NAME_LENGTH, tick, u32, unit } from "./message-shapes.ts";

export const MAX_REQUEST_LENGTH = 65_536;

const pedal = between(0, 1);

/** These move a body, so they travel only in steps. The server adds who did them. */
const STEERING = {
  controls: {
    move: tuple<readonly [right: number, forward: number]>(unit, unit),
    pedals: optional(tuple<readonly [throttle: number, brake: number]>(pedal, pedal)),
    yawRad: finite,
    pitchRad: finite,
  },
  action: { action: oneOf(...ACTIONS), isDown: flag },
};

/** The player's other doings. */
const CHOICES = {
  respawn: {},
  "opt-in": { isOn: flag },
  "take-part": { isOn: flag },
  "press-button": { mod: text(64), id: text(MAX_BUTTON_ID_BYTES) },
};

export type GuestInput = UnionOf<typeof STEERING & typeof CHOICES>;

const stepInput = record<Steps["inputs"][number]>({
  offset: whole(0, MAX_STEPS_PER_MESSAGE - 1),
  input: unionOf(STEERING),
});

const MESSAGES = {
  /** The first message. `kind` and `protocol` stay as they are in every version. */
  hello: {
    protocol: whole(),
    /** From the link. */
    secret: text(128),
    /** The hash of the lock that the guest has loaded. */
    lock: text(128),
    /** Kept by the browser, so that the server knows them again. */
    token: text(128),
    name: text(MAX_NAME_LENGTH),
    look: optional(look),
  },
  input: { input: unionOf(CHOICES) },
  steps: {
    first: tick,
    count: whole(1, MAX_STEPS_PER_MESSAGE),
    inputs: listOf(stepInput, MAX_STEERING_PER_MESSAGE),
    report: optional(report),
  },
  claim: REF,
  /** The last state packet that was applied, and the hash of the copy just after it. */
  ack: { sequence: u32, hash: u32 },
  /** A state packet could not be applied. */
  resync: {},
  /** A new look. */
  dress: { look },
  /** A call to the room or its forge, as JSON. It is answered by a `reply` with the same id. */
  request: { id: u32, json: text(MAX_REQUEST_LENGTH) },
};

export type GuestMessage = UnionOf<typeof MESSAGES>;

/** The guest's message of that kind. */
export type FromGuest<Kind extends GuestMessage["kind"]> = Extract<GuestMessage, { kind: Kind }>;

export const guestMessageShape = unionOf(MESSAGES);
