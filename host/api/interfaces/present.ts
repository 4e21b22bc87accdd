import type { DocumentOf } from "../../../kernel/formats/documents.ts";
import { permitsLine } from "../../../kernel/formats/rules.ts";
import { invalid } from "../../../kernel/mod/fault.ts";
import { hostFunction } from "../abi/declaration.ts";
import {
  COLOUR,
  colour,
  direction,
  loudness,
  POSITION,
  point,
  triple,
  within,
} from "../shown-values.ts";
import { dressing } from "./present/dressing.ts";
import { effectIdOf } from "./present/effect-documents.ts";
import { TERMS } from "./present/terms.ts";

const MAX_EARSHOT_M = 1000;

export const present = {
  doc:
    "Sights and sounds, outside the state hash. A call may start 16 sounds, bursts and " +
    "decals, and a mod may hold 512 other effects, each until the same system next runs; " +
    "the rest are dropped. Colours are linear, from 0 to 1. Numbers out of range are " +
    "brought into it.",
  functions: {
    sound: hostFunction({
      doc: "Plays a `sound` document once. Gain is from 0 to 1, and pitch from 0.1 to 4.",
      ...TERMS,
      params: [["sound", "u32"], ...POSITION, ["gain", "f32"], ["pitch", "f32"]],
      run(context, handle, x, y, z, gain, pitch) {
        const id = effectIdOf(context, handle, "sound");
        const position = point(x, y, z);
        if (id) context.call.stage.play({ kind: "sound", id, position, ...loudness(gain, pitch) });
      },
    }),
    particles: hostFunction({
      doc: "Starts a burst of a `particle` document, heading in a direction.",
      ...TERMS,
      params: [["particle", "u32"], ...POSITION, ...triple("dx", "dy", "dz")],
      run(context, handle, x, y, z, dx, dy, dz) {
        const id = effectIdOf(context, handle, "particle");
        const burst = { position: point(x, y, z), direction: direction(dx, dy, dz) };
        if (id) context.call.stage.play({ kind: "particles", id, ...burst });
      },
    }),
    stream: hostFunction({
      doc:
        "Holds a stream of a `particle` document, from a level disc of up to 20 m in radius. " +
        "Strength, from 0 to 1, scales their number and size.",
      ...TERMS,
      params: [
        ["particle", "u32"],
        ...POSITION,
        ...triple("dx", "dy", "dz"),
        ["strength", "f32"],
        ["radius-m", "f32"],
      ],
      run(context, handle, x, y, z, dx, dy, dz, strength, radiusM) {
        const id = effectIdOf(context, handle, "particle");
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
      ...TERMS,
      params: [["decal", "u32"], ...POSITION, ...triple("nx", "ny", "nz")],
      run(context, handle, x, y, z, nx, ny, nz) {
        const id = effectIdOf(context, handle, "decal");
        const place = { position: point(x, y, z), normal: direction(nx, ny, nz) };
        if (id) context.call.stage.play({ kind: "decal", id, ...place });
      },
    }),
    speech: hostFunction({
      doc:
        "Has an entity which the mod owns, or which allows it `present`, say any mod's `line` " +
        `document at a place. It is heard up to ${MAX_EARSHOT_M} m away. A line that is ` +
        "stronger than the world's `language` is not said.",
      ...TERMS,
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
      ...TERMS,
      params: [["entity", "u32"]],
      run: ({ call }, entity) => call.stage.follow(entity),
    }),
    light: hostFunction({
      doc: "Holds a point light. Intensity is in candelas, to 1,000, and range is to 100 m.",
      ...TERMS,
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
      ...TERMS,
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
      ...TERMS,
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
      ...TERMS,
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
      ...TERMS,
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
    ...dressing,
  },
};
