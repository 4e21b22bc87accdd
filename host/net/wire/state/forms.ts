// Which fields of effects, widgets and players travel as lanes, and how finely.
import type { Cone, Held, OneShot, Widget } from "../../../../kernel/present/effects.ts";
import { type Pose, rotate, type Vec3 } from "../../../../kernel/space/pose.ts";
import {
  ANGLE,
  COLOUR,
  DIRECTION,
  FLAG,
  FRACTION,
  fields,
  type LaneCodec,
  type LaneFields,
  maybe,
  OFFSET,
  PART_POSE,
  POINT,
  scalar,
  vector,
  WHOLE,
} from "./lane-codecs.ts";

export type Effect = Held | OneShot;

type EffectOf<Kind> = Extract<Effect, { kind: Kind }>;

export interface Form {
  /** The one field that is text. It goes in the outline. */
  label?: "id" | "livery" | "part" | "name";
  /** The field that a whole item's effects share. */
  subject?: "entity" | "player";
  codec: LaneCodec<Effect>;
}

/** The type checker demands a codec for every other field of that kind of effect. */
function form<
  Kind extends Effect["kind"],
  Label extends Form["label"] = undefined,
  Subject extends Form["subject"] = undefined,
>(
  kind: Kind,
  named: { label?: Label; subject?: Subject },
  codecs: LaneFields<Omit<EffectOf<Kind>, "kind" | "anchor" | NonNullable<Label | Subject>>>,
): [Kind, Form] {
  return [kind, { ...named, codec: fields(codecs) as unknown as LaneCodec<Effect> }];
}

const RADIUS = scalar(0, 20, 256);
const LOUDNESS = { gain: scalar(0, 2, 63), pitch: scalar(0.1, 4, 512) };
const CONE = fields<Cone>({ direction: DIRECTION, angleDeg: scalar(1, 180, 8) });
const RING = { position: POINT, colour: COLOUR, radiusM: RADIUS };

export const FORMS: ReadonlyMap<Effect["kind"], Form> = new Map([
  form("sound", { label: "id" }, { position: POINT, ...LOUDNESS, gain: scalar(0, 2, 1000) }),
  form("particles", { label: "id" }, { position: POINT, direction: DIRECTION }),
  form("decal", { label: "id" }, { position: POINT, normal: DIRECTION }),
  form("speech", { label: "id" }, { entity: WHOLE, position: POINT, radiusM: scalar(0, 1000, 8) }),
  form(
    "light",
    {},
    {
      position: POINT,
      colour: COLOUR,
      intensity: scalar(0, 10_000, 16),
      rangeM: scalar(0, 100, 16),
      cone: maybe(CONE),
    },
  ),
  form(
    "stream",
    { label: "id" },
    { position: POINT, direction: DIRECTION, strength: FRACTION, radiusM: RADIUS },
  ),
  form("line", {}, { from: POINT, to: POINT, colour: COLOUR, widthM: FRACTION }),
  form("marker", {}, RING),
  form("beacon", { subject: "player" }, RING),
  form("loop", { label: "id", subject: "entity" }, LOUDNESS),
  form("part-pose", { label: "part", subject: "entity" }, { pose: PART_POSE }),
  form("paint", { label: "livery", subject: "entity" }, { colour: maybe(COLOUR) }),
  form("glow", { label: "name", subject: "entity" }, { strength: FRACTION }),
  form(
    "dent",
    { subject: "entity" },
    { point: OFFSET, push: vector(-1, 1, 1000), radiusM: RADIUS },
  ),
]);

export function formOf(kind: Effect["kind"]): Form {
  return FORMS.get(kind) as Form;
}

/** Whether its label is a document's id, which travels as its index in the lock's id table. */
export function isLabelledById({ label }: Form): boolean {
  return label === "id" || label === "livery";
}

export interface WidgetForm {
  codec: LaneCodec<object>;
  /** The codec's fields, each undefined. Spread over a widget, it leaves the outline. */
  moving: object;
}

function widgetForm(codecs: Record<string, unknown>): WidgetForm {
  const moving = Object.fromEntries(Object.keys(codecs).map((name) => [name, undefined]));
  return { codec: fields<object>(codecs), moving };
}

/** What moves smoothly in a widget. */
const WIDGET_FORMS: Partial<Record<Widget["kind"], WidgetForm>> = {
  bar: widgetForm({ fraction: FRACTION }),
  dial: widgetForm({ fraction: FRACTION }),
  timer: widgetForm({ seconds: scalar(0, 359_999, 1000) }),
  sign: widgetForm({ position: POINT }),
  waypoint: widgetForm({ position: POINT }),
};
const STILL_WIDGET = widgetForm({});

export function widgetFormOf(kind: Widget["kind"]): WidgetForm {
  return WIDGET_FORMS[kind] ?? STILL_WIDGET;
}

export function headingOf({ rotation }: Pose): number {
  const ahead = rotate(rotation, [0, 0, -1]);
  return Math.atan2(-ahead[0], -ahead[2]);
}

/** What changes about a player from tick to tick. It is in the frame of whatever carries them. */
export interface Bearing {
  position: Vec3;
  yawRad: number;
  pitchRad: number;
  velocity: Vec3;
  eyeM: number;
  grounded: boolean;
  /** How far their seat faces from their mount's own heading. */
  seatTurnRad: number;
  floorYawRad?: number;
}

export const BEARING = fields<Bearing>({
  position: POINT,
  yawRad: ANGLE,
  pitchRad: ANGLE,
  velocity: vector(-1000, 1000, 8),
  eyeM: scalar(-8, 8, 256),
  grounded: FLAG,
  seatTurnRad: ANGLE,
  floorYawRad: maybe(scalar(-1e6, 1e6, 2048)),
});

/** A lamp's level, from 1 down, so that most things' one lane is 0 and is not sent. */
export const DIMNESS_STEPS = 1000;
