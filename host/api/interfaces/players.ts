import type { Capability } from "../../../kernel/formats/capabilities.ts";
import { FULL_HEALTH_J } from "../../../kernel/players/health.ts";
import { pseudonymOf } from "../../../kernel/players/joining.ts";
import { velocityOf } from "../../../kernel/players/platforms.ts";
import { aimOf, type Player } from "../../../kernel/players/player.ts";
import { rotationOf } from "../../../kernel/space/angles.ts";
import { hostFunction } from "../abi/declaration.ts";

const READ: readonly Capability[] = ["player.read"];
const PLAYER = ["player", "u32"] as const;

/** One serves every call, because the glue uses it up at once. */
const POSE = new Float32Array(10);
const NO_POSE = new Float32Array();

function poseOf(player: Player): Float32Array {
  const aim = aimOf(player);
  const velocity = velocityOf(player);
  for (let axis = 0; axis < 3; axis++) {
    POSE[axis] = player.position[axis];
    POSE[3 + axis] = aim[axis];
    POSE[6 + axis] = velocity[axis];
  }
  POSE[9] = player.healthJ / FULL_HEALTH_J;
  return POSE;
}

export const players = {
  doc: "Who is playing. An entity that is not a player, or no longer is, gives an empty result.",
  functions: {
    all: hostFunction({
      doc: "Every player's entity, in a fixed order.",
      capabilities: READ,
      fuel: 1000,
      params: [],
      result: "list<u32>",
      run: ({ call }) => call.state.players.entities,
    }),
    name: hostFunction({
      doc: "The name that they chose. Two players may have the same.",
      capabilities: READ,
      fuel: 1000,
      params: [PLAYER],
      result: "string",
      run: ({ call }, entity) => call.state.players.of(entity)?.name ?? "",
    }),
    pseudonym: hostFunction({
      doc:
        "Sixteen hex digits to store their data under. It is the same whenever they join " +
        "this world, and different for every mod.",
      capabilities: READ,
      fuel: 15_000,
      params: [PLAYER],
      result: "string",
      run({ call: { state, mod } }, entity) {
        const player = state.players.of(entity);
        return player ? pseudonymOf(state, player, mod.id) : "";
      },
    }),
    pose: hostFunction({
      doc:
        "The position of their feet or seat, the way they look, their velocity, and their " +
        "health from 0 (down) to 1.",
      capabilities: READ,
      fuel: 1500,
      params: [PLAYER],
      result: "list<f32>",
      run({ call: { state } }, entity) {
        const player = state.players.of(entity);
        return player ? poseOf(player) : NO_POSE;
      },
    }),
    "spawn-point": hostFunction({
      doc: "The position and rotation with which the first player arrives in this base world.",
      fuel: 1000,
      params: [],
      result: "list<f32>",
      run({ state }) {
        const [{ position, yawRad = 0 }] = state.players.spawns;
        return Float32Array.of(...position, ...rotationOf(yawRad));
      },
    }),
  },
};
