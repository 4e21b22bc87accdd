// What an item is, and all that it holds besides numbers. An outline is a MessagePack list: its
// type, then its fields in the order that they have here.

import { Decoder, Encoder } from "@msgpack/msgpack";
import { CELLS_PER_TILE, TILE_RANGE } from "../../../../kernel/fields/field-grid.ts";
import { MAX_RECORD_BYTES } from "../../../../kernel/formats/limits.ts";
import {
  between,
  flag,
  listOf,
  matching,
  must,
  oneOf,
  optional,
  record,
  type Shape,
  text,
  under,
  whole,
} from "../../../../kernel/formats/shapes.ts";
import type { UnionOf } from "../../../../kernel/formats/union-shape.ts";
import type { Team } from "../../../../kernel/gamemodes/game.ts";
import { MAX_EPOCH } from "../../../../kernel/ownership/ownership.ts";
import { ACTIONS } from "../../../../kernel/players/inputs.ts";
import type { HelpLine, PlayerReport } from "../../../../kernel/players/views.ts";
import type { OneShot } from "../../../../kernel/present/effects.ts";
import { MAX_HELD } from "../../../../kernel/present/stage.ts";
import { unpack } from "../codec.ts";
import { eid, finite, slot, u32 } from "../message-shapes.ts";
import { MAX_PARTS } from "../rows.ts";
import { BEARING, FORMS, formOf, widgetFormOf } from "./forms.ts";
import { colour, stillWidget } from "./widget-shapes.ts";

type SeatPose = NonNullable<PlayerReport["seat"]>["pose"];

/** A document's index in the lock's id table, the name of a part or a glow, or nothing. */
export type Label = number | string | null;

const label = matching<Label>(
  (value) => value === null || typeof value === "string" || Number.isInteger(value),
  "a label",
);
const words = text(1024);
const parts = listOf(whole(0, MAX_PARTS - 1), MAX_PARTS);
const ONE_SHOTS: OneShot["kind"][] = ["sound", "particles", "decal", "speech"];
const HELD = [...FORMS.keys()].filter((kind) => !ONE_SHOTS.includes(kind as OneShot["kind"]));
const tileCoordinate = whole(-TILE_RANGE, TILE_RANGE);
const fieldType = { handle: u32, name: words, cellM: between(0.25, 1024) };

const OUTLINES = {
  /** The Spawn. Its one lane is how far its lamp is dimmed, and it alone has rows. */
  thing: {
    eid: whole(-0xffff_ffff, 0xffff_ffff),
    iid: optional(words),
    /** An index in the lock's id table. */
    cls: u32,
    mod: words,
    /** The slot of the player who owns it. */
    owner: optional(slot),
    epoch: whole(0, MAX_EPOCH),
    /** Positions in its class's `parts`. These four are kept up to date only near a player. */
    passable: parts,
    loose: parts,
    /** Its bodies are out of the world: carried, lost or waiting for room. */
    isAbsent: flag,
    /** A weld or a parent holds it. */
    isTied: flag,
    variant: optional(words),
    /** A body of water's keyvalues, as JSON. */
    water: optional(text(Number.POSITIVE_INFINITY)),
  },
  /** Its lanes are a `Bearing`. */
  player: {
    entity: eid,
    slot,
    name: words,
    /** What they sit in or stand on. */
    mount: optional(eid),
    seatIndex: optional(u32),
    seatPose: optional(words as Shape<SeatPose>),
    holding: optional(eid),
    faced: optional(record<{ count: number; yawRad: number }>({ count: finite, yawRad: finite })),
    team: optional(record<Team>({ number: u32, name: words, colour })),
  },
  /** For that player alone. Its one lane is their health. */
  self: {
    entity: eid,
    isDriving: flag,
    isDown: flag,
    gripping: optional(eid),
    prompt: optional(words),
    help: listOf(
      record<HelpLine>({ action: oneOf("move", ...ACTIONS), label: words, mod: optional(words) }),
    ),
  },
  /** Held effects of one kind, with a label and a run of lanes for each. */
  effects: {
    form: oneOf(...HELD),
    mod: words,
    /** The entity or the player that they are for. */
    subject: u32,
    anchor: optional(eid),
    labels: listOf(label),
  },
  "one-shot": { form: oneOf(...ONE_SHOTS), label },
  /** For one player alone. */
  widget: { mod: words, position: u32, widget: stillWidget },
  /** Its lanes are the packed record. */
  component: { eid, handle: u32, byteLength: whole(0, MAX_RECORD_BYTES) },
  /** Its one lane is the bits of the background. */
  field: fieldType,
  /** Its lanes are its cells, in steps. */
  tile: { ...fieldType, x: tileCoordinate, z: tileCoordinate, step: between(0, 1e30) },
};

export type Outline = UnionOf<typeof OUTLINES>;
export type OutlineOf<Kind extends Outline["kind"]> = Extract<Outline, { kind: Kind }>;

const KINDS = Object.keys(OUTLINES) as Outline["kind"][];
const FIELDS = KINDS.map((kind) => Object.entries<Shape<unknown>>(OUTLINES[kind]));

const encoder = new Encoder({ ignoreUndefined: true });
const decoder = new Decoder({ maxArrayLength: MAX_HELD, maxMapLength: 8, maxExtLength: 0 });

export function packOutline(outline: Outline): Uint8Array {
  const index = KINDS.indexOf(outline.kind);
  const values = FIELDS[index].map(([name]) => (outline as Record<string, unknown>)[name]);
  return encoder.encode([index, ...values]);
}

function outlineShape(value: unknown): Outline {
  must(Array.isArray(value), "a list");
  const index = whole(0, KINDS.length - 1)(value[0]);
  const outline: Record<string, unknown> = { kind: KINDS[index] };
  for (const [position, [name, shape]] of FIELDS[index].entries()) {
    const field = value[position + 1];
    outline[name] = under(name, shape, field === null && shape !== label ? undefined : field);
  }
  return outline as Outline;
}

/** Throws `WireError`. */
export function unpackOutline(bytes: Uint8Array): Outline {
  return unpack(bytes, decoder, outlineShape);
}

export function laneCountOf(outline: Outline): number {
  switch (outline.kind) {
    case "player":
      return BEARING.width;
    case "effects":
      return formOf(outline.form).codec.width * outline.labels.length;
    case "one-shot":
      return formOf(outline.form).codec.width;
    case "widget":
      return widgetFormOf(outline.widget.kind).codec.width;
    case "component":
      return Math.ceil(outline.byteLength / 4);
    case "tile":
      return CELLS_PER_TILE;
    default:
      return 1;
  }
}
