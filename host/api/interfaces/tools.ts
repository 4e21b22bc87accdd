import { NO_ENTITY } from "../../../kernel/entities/entity-store.ts";
import type { Capability } from "../../../kernel/formats/capabilities.ts";
import {
  GRIP_TICKS,
  MAX_GRIP_KG,
  MAX_REACH_M,
  MAX_STEER_MS,
  MAX_STEER_NS,
  piecesOf,
} from "../../../kernel/players/grips.ts";
import { hostFunction } from "../abi/declaration.ts";

const ACT: readonly Capability[] = ["tool.act"];
const TOOL = ["tool", "u32"] as const;

export const tools = {
  doc:
    "A tool in a player's hand can take hold of one thing that the player may move: " +
    `loose, at most ${MAX_GRIP_KG} kg, and not sat in, stood on or held by anyone. While ` +
    "it has hold, `physics.force` reaches that thing too. The tool is the mod's own, " +
    "or its class carries one of the mod's components.",
  functions: {
    grab: hostFunction({
      doc:
        `Takes hold of what the player looks at within a reach of at most ${MAX_REACH_M} m, ` +
        "from when the call ends. Gives that entity, or 0.",
      capabilities: ACT,
      fuel: 60_000,
      params: [TOOL, ["reach-m", "f32"]],
      result: "u32",
      run: ({ call }, tool, reachM) => call.grips.grab(tool, reachM),
    }),
    held: hostFunction({
      doc: "The entity that it has hold of, or 0.",
      capabilities: ACT,
      fuel: 400,
      params: [TOOL],
      result: "u32",
      run: ({ call }, tool) => call.grips.held(tool)?.entity ?? NO_ENTITY,
    }),
    motion: hostFunction({
      doc: "The position and velocity of the middle of what it has hold of. Empty if nothing.",
      capabilities: ACT,
      fuel: 1500,
      params: [TOOL],
      result: "list<f32>",
      run({ call, state }, tool) {
        const target = call.grips.held(tool);
        const piece = target && piecesOf(state, target).at(0);
        return Float32Array.from(piece ? [...piece.centre, ...piece.velocity] : []);
      },
    }),
    steer: hostFunction({
      doc:
        "Brings what it has hold of, or has just grabbed, to a velocity of at most " +
        `${MAX_STEER_MS} m/s, with at most ${MAX_STEER_NS} N·s, and calms its spin. A hold ` +
        `that is not steered for ${GRIP_TICKS} ticks lapses.`,
      capabilities: ACT,
      fuel: 10_000,
      params: [TOOL, ["x", "f32"], ["y", "f32"], ["z", "f32"]],
      run: ({ call }, tool, x, y, z) => call.grips.steer(tool, [x, y, z]),
    }),
    release: hostFunction({
      doc: "Lets go when the call ends. Steering first throws it.",
      capabilities: ACT,
      fuel: 600,
      params: [TOOL],
      run: ({ call }, tool) => call.grips.release(tool),
    }),
  },
};
