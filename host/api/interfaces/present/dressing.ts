// The functions of `present` that change how an entity looks or sounds, and so need authority over it.
import type { Vec3 } from "../../../../kernel/space/pose.ts";
import { hostFunction } from "../../abi/declaration.ts";
import {
  COLOUR,
  colour,
  loudness,
  POSITION,
  point,
  rotation,
  triple,
  within,
} from "../../shown-values.ts";
import { effectIdOf } from "./effect-documents.ts";
import { TERMS } from "./terms.ts";

const MAX_NAME_LENGTH = 64;
const MAX_DENT_M = 1;
const MAX_DENT_RADIUS_M = 4;

export const dressing = {
  "loop-sound": hostFunction({
    doc: "Holds a sound that follows an entity which the mod owns, or which allows it `present`.",
    ...TERMS,
    params: [
      ["sound", "u32"],
      ["entity", "u32"],
      ["gain", "f32"],
      ["pitch", "f32"],
    ],
    run(context, handle, entity, gain, pitch) {
      const { stage } = context.call;
      const id = effectIdOf(context, handle, "sound");
      if (!id || !stage.presentable(entity)) return;
      stage.hold({ kind: "loop", id, entity, ...loudness(gain, pitch) });
    },
  }),
  "part-pose": hostFunction({
    doc: "Holds a part of such an entity at a pose in the entity's frame. Only its look moves.",
    ...TERMS,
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
    ...TERMS,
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
    ...TERMS,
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
    ...TERMS,
    params: [["entity", "u32"], ...POSITION, ...triple("dx", "dy", "dz"), ["radius-m", "f32"]],
    run({ call: { stage } }, entity, x, y, z, dx, dy, dz, radius) {
      if (!stage.presentable(entity)) return;
      const depth = (m: number): number => within(m, -MAX_DENT_M, MAX_DENT_M);
      const push: Vec3 = [depth(dx), depth(dy), depth(dz)];
      const radiusM = within(radius, 0, MAX_DENT_RADIUS_M);
      stage.hold({ kind: "dent", entity, point: point(x, y, z), push, radiusM });
    },
  }),
};
