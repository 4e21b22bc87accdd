import type { Capability } from "../../../kernel/formats/capabilities.ts";
import type { DocumentOf } from "../../../kernel/formats/documents.ts";
import { CORE_MOD, namespaceOf } from "../../../kernel/formats/names.ts";
import { permitsLine } from "../../../kernel/formats/rules.ts";
import { WORLD_RADIUS_M } from "../../../kernel/formats/space.ts";
import { denied, invalid } from "../../../kernel/mod/fault.ts";
import type { Colour } from "../../../kernel/present/effects.ts";
import { NO_ROTATION, normalise, type Quat, type Vec3 } from "../../../kernel/space/pose.ts";
import { hostFunction } from "../abi/declaration.ts";
import type { HostContext } from "../context.ts";

const PRESENT: readonly Capability[] = ["present.emit"];
const FUEL = 600;
const MAX_NAME_LENGTH = 64;
const MAX_EARSHOT_M = 1000;
const MAX_DENT_M = 1;
const MAX_DENT_RADIUS_M = 4;

type Float = readonly [name: string, type: "f32"];

function triple(x: string, y: string, z: string): readonly [Float, Float, Float] {
  return [
    [x, "f32"],
    [y, "f32"],
    [z, "f32"],
  ];
}

export const POSITION = triple("x", "y", "z");
export const COLOUR = triple("red", "green", "blue");

/** A look is not worth a fault, so a value out of range is brought into it, and NaN to the low end. */
export function within(value: number, low: number, high: number): number {
  return value >= low ? Math.min(value, high) : low;
}

function inWorld(metres: number): number {
  return within(metres, -WORLD_RADIUS_M, WORLD_RADIUS_M);
}

export function point(x: number, y: number, z: number): Vec3 {
  return [inWorld(x), inWorld(y), inWorld(z)];
}

function direction(x: number, y: number, z: number): Vec3 {
  const length = Math.sqrt(x * x + y * y + z * z);
  return length > 0 && Number.isFinite(length) ? [x / length, y / length, z / length] : [0, 1, 0];
}

function rotation(...lanes: [number, number, number, number]): Quat {
  const unit = normalise(lanes);
  return unit.every(Number.isFinite) ? unit : NO_ROTATION;
}

export function colour(red: number, green: number, blue: number): Colour {
  return [within(red, 0, 1), within(green, 0, 1), within(blue, 0, 1)];
}

function loudness(gain: number, pitch: number): { gain: number; pitch: number } {
  return { gain: within(gain, 0, 1), pitch: within(pitch, 0.1, 4) };
}

/** Undefined if its mod is not loaded. */
function idOf({ state, mod }: HostContext, handle: number, kind: string): string | undefined {
  const document = state.documents.at(handle);
  if (!document) return undefined;
  if (document.kind !== kind) throw invalid(`${document.id} is not a ${kind}.`);
  const author = namespaceOf(document.id);
  if (author === mod.id || author === CORE_MOD || mod.dependencies.has(author)) return document.id;
  throw denied(`it may not use ${document.id}. Add "${author}" to depends in mod.json.`);
}

export const present = {
  doc:
    "Sights and sounds, outside the state hash. A call may start 16 sounds, bursts and " +
    "decals, and a mod may hold 512 other effects, each until the same system next runs; " +
    "the rest are dropped. Colours are linear, from 0 to 1. Numbers out of range are " +
    "brought into it.",
  functions: {
    sound: hostFunction({
      doc: "Plays a `sound` document once. Gain is from 0 to 1, and pitch from 0.1 to 4.",
      capabilities: PRESENT,
      fuel: FUEL,
      params: [["sound", "u32"], ...POSITION, ["gain", "f32"], ["pitch", "f32"]],
      run(context, handle, x, y, z, gain, pitch) {
        const id = idOf(context, handle, "sound");
        const position = point(x, y, z);
        if (id) context.call.stage.play({ kind: "sound", id, position, ...loudness(gain, pitch) });
      },
    }),
    particles: hostFunction({
      doc: "Starts a burst of a `particle` document, heading in a direction.",
      capabilities: PRESENT,
      fuel: FUEL,
      params: [["particle", "u32"], ...POSITION, ...triple("dx", "dy", "dz")],
      run(context, handle, x, y, z, dx, dy, dz) {
        const id = idOf(context, handle, "particle");
        const burst = { position: point(x, y, z), direction: direction(dx, dy, dz) };
        if (id) context.call.stage.play({ kind: "particles", id, ...burst });
      },
    }),
    stream: hostFunction({
      doc:
        "Holds a stream of a `particle` document, from a level disc of up to 20 m in radius. " +
        "Strength, from 0 to 1, scales their number and size.",
      capabilities: PRESENT,
      fuel: FUEL,
      params: [
        ["particle", "u32"],
        ...POSITION,
        ...triple("dx", "dy", "dz"),
        ["strength", "f32"],
        ["radius-m", "f32"],
      ],
      run(context, handle, x, y, z, dx, dy, dz, strength, radiusM) {
        const id = idOf(context, handle, "particle");
        if (!id) return;
        context.call.stage.hold({
          kind: "stream",
          id,
          position: point(x, y, z),
          direction: direction(dx, dy, dz),
          strength: within(strength, 0, 1),
          radiusM: within(radiusM, 0, 20),
        });
      },
    }),
    decal: hostFunction({
      doc: "Leaves a `decal` document on a surface with that normal.",
      capabilities: PRESENT,
      fuel: FUEL,
      params: [["decal", "u32"], ...POSITION, ...triple("nx", "ny", "nz")],
      run(context, handle, x, y, z, nx, ny, nz) {
        const id = idOf(context, handle, "decal");
        const place = { position: point(x, y, z), normal: direction(nx, ny, nz) };
        if (id) context.call.stage.play({ kind: "decal", id, ...place });
      },
    }),
    speech: hostFunction({
      doc:
        "Has an entity which the mod owns, or which allows it `present`, say any mod's `line` " +
        `document at a place. It is heard up to ${MAX_EARSHOT_M} m away. A line that is ` +
        "stronger than the world's `language` is not said.",
      capabilities: PRESENT,
      fuel: FUEL,
      params: [["line", "u32"], ["entity", "u32"], ...POSITION, ["radius-m", "f32"]],
      run({ call: { stage }, state, rules }, handle, entity, x, y, z, radius) {
        const document = state.documents.at(handle);
        if (!document || !stage.presentable(entity)) return;
        const { id, kind } = document;
        if (kind !== "line") throw invalid(`${id} is not a line.`);
        if (!permitsLine(rules, document.resolve() as DocumentOf<"line">)) return;
        const radiusM = within(radius, 0, MAX_EARSHOT_M);
        stage.play({ kind: "speech", id, entity, position: point(x, y, z), radiusM });
      },
    }),
    follow: hostFunction({
      doc:
        "Says that the lights, streams, lines and markers which this call holds from now on " +
        "move with an entity or, with 0, with nothing. Their places are still given in the " +
        "world's frame. In a hosted world they then stay on the entity, and are not sent again " +
        "as it moves.",
      capabilities: PRESENT,
      fuel: FUEL,
      params: [["entity", "u32"]],
      run: ({ call }, entity) => call.stage.follow(entity),
    }),
    light: hostFunction({
      doc: "Holds a point light. Intensity is in candelas, to 1,000, and range is to 100 m.",
      capabilities: PRESENT,
      fuel: FUEL,
      params: [...POSITION, ...COLOUR, ["intensity", "f32"], ["range-m", "f32"]],
      run: ({ call }, x, y, z, red, green, blue, intensity, rangeM) =>
        call.stage.hold({
          kind: "light",
          position: point(x, y, z),
          colour: colour(red, green, blue),
          intensity: within(intensity, 0, 1000),
          rangeM: within(rangeM, 0, 100),
        }),
    }),
    beam: hostFunction({
      doc: "Holds a light that shines in a cone, of up to 180° across and 10,000 candelas.",
      capabilities: PRESENT,
      fuel: FUEL,
      params: [
        ...POSITION,
        ...triple("dx", "dy", "dz"),
        ...COLOUR,
        ["intensity", "f32"],
        ["range-m", "f32"],
        ["cone-deg", "f32"],
      ],
      run: ({ call }, x, y, z, dx, dy, dz, red, green, blue, intensity, rangeM, coneDeg) =>
        call.stage.hold({
          kind: "light",
          position: point(x, y, z),
          colour: colour(red, green, blue),
          intensity: within(intensity, 0, 10_000),
          rangeM: within(rangeM, 0, 100),
          cone: { direction: direction(dx, dy, dz), angleDeg: within(coneDeg, 1, 180) },
        }),
    }),
    line: hostFunction({
      doc: "Holds a line, up to 1 m wide.",
      capabilities: PRESENT,
      fuel: FUEL,
      params: [...POSITION, ...triple("to-x", "to-y", "to-z"), ...COLOUR, ["width-m", "f32"]],
      run: ({ call }, x, y, z, toX, toY, toZ, red, green, blue, widthM) =>
        call.stage.hold({
          kind: "line",
          from: point(x, y, z),
          to: point(toX, toY, toZ),
          colour: colour(red, green, blue),
          widthM: within(widthM, 0, 1),
        }),
    }),
    marker: hostFunction({
      doc: "Holds a marker on the ground, up to 20 m in radius.",
      capabilities: PRESENT,
      fuel: FUEL,
      params: [...POSITION, ...COLOUR, ["radius-m", "f32"]],
      run: ({ call }, x, y, z, red, green, blue, radiusM) =>
        call.stage.hold({
          kind: "marker",
          position: point(x, y, z),
          colour: colour(red, green, blue),
          radiusM: within(radiusM, 0, 20),
        }),
    }),
    beacon: hostFunction({
      doc:
        "Holds a ring on the ground, up to 20 m in radius, under a column of light that shows " +
        "over roofs. It is seen by one player, or by all if that is 0.",
      capabilities: PRESENT,
      fuel: FUEL,
      params: [["player", "u32"], ...POSITION, ...COLOUR, ["radius-m", "f32"]],
      run: ({ call }, player, x, y, z, red, green, blue, radiusM) =>
        call.stage.hold({
          kind: "beacon",
          player,
          position: point(x, y, z),
          colour: colour(red, green, blue),
          radiusM: within(radiusM, 0, 20),
        }),
    }),
    "loop-sound": hostFunction({
      doc: "Holds a sound that follows an entity which the mod owns, or which allows it `present`.",
      capabilities: PRESENT,
      fuel: FUEL,
      params: [
        ["sound", "u32"],
        ["entity", "u32"],
        ["gain", "f32"],
        ["pitch", "f32"],
      ],
      run(context, handle, entity, gain, pitch) {
        const { stage } = context.call;
        const id = idOf(context, handle, "sound");
        if (!id || !stage.presentable(entity)) return;
        stage.hold({ kind: "loop", id, entity, ...loudness(gain, pitch) });
      },
    }),
    "part-pose": hostFunction({
      doc: "Holds a part of such an entity at a pose in the entity's frame. Only its look moves.",
      capabilities: PRESENT,
      fuel: FUEL,
      params: [
        ["entity", "u32"],
        ["part", "string"],
        ...POSITION,
        ...triple("qx", "qy", "qz"),
        ["qw", "f32"],
      ],
      run({ call: { stage } }, entity, part, x, y, z, qx, qy, qz, qw) {
        if (!stage.presentable(entity) || part.length > MAX_NAME_LENGTH) return;
        const pose = { position: point(x, y, z), rotation: rotation(qx, qy, qz, qw) };
        stage.hold({ kind: "part-pose", entity, part, pose });
      },
    }),
    paint: hostFunction({
      doc:
        "Holds a colour on the materials named `paint` in such an entity's mesh. A negative " +
        "red keeps their own. The livery is any mod's `decal` document, or 0.",
      capabilities: PRESENT,
      fuel: FUEL,
      params: [["entity", "u32"], ...COLOUR, ["livery", "u32"]],
      run({ call: { stage }, state }, entity, red, green, blue, handle) {
        if (!stage.presentable(entity)) return;
        const document = state.documents.at(handle);
        const livery = document?.kind === "decal" ? document.id : undefined;
        const tint = red < 0 ? undefined : colour(red, green, blue);
        stage.hold({ kind: "paint", entity, colour: tint, livery });
      },
    }),
    glow: hostFunction({
      doc:
        "Holds a lamp alight in such an entity's mesh: the material named `glow-NAME`, which " +
        "is otherwise not drawn. Strength is from 0 to 1. It lights nothing else.",
      capabilities: PRESENT,
      fuel: FUEL,
      params: [
        ["entity", "u32"],
        ["name", "string"],
        ["strength", "f32"],
      ],
      run({ call: { stage } }, entity, name, strength) {
        if (!stage.presentable(entity) || name.length > MAX_NAME_LENGTH) return;
        stage.hold({
          kind: "glow",
          entity,
          name: name.toLowerCase(),
          strength: within(strength, 0, 1),
        });
      },
    }),
    dent: hostFunction({
      doc:
        "Holds a dent in such an entity's mesh: at a point in the entity's frame it moves by " +
        `up to ${MAX_DENT_M} m along each axis, and by less out to a radius of up to ` +
        `${MAX_DENT_RADIUS_M} m.`,
      capabilities: PRESENT,
      fuel: FUEL,
      params: [["entity", "u32"], ...POSITION, ...triple("dx", "dy", "dz"), ["radius-m", "f32"]],
      run({ call: { stage } }, entity, x, y, z, dx, dy, dz, radius) {
        if (!stage.presentable(entity)) return;
        const depth = (m: number): number => within(m, -MAX_DENT_M, MAX_DENT_M);
        const push: Vec3 = [depth(dx), depth(dy), depth(dz)];
        const radiusM = within(radius, 0, MAX_DENT_RADIUS_M);
        stage.hold({ kind: "dent", entity, point: point(x, y, z), push, radiusM });
      },
    }),
  },
};
