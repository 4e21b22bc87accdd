// A plane with two mods, and one guest who is sent it.
import wavefile from "wavefile";
import { World } from "../../../../host/runtime/world.ts";
import { setPose } from "../../../../kernel/space/entity-pose.ts";
import { CUBE } from "../../../fixtures/client-library.ts";
import { loadErrands } from "../../../fixtures/errands.ts";
import { watModSet } from "../../../fixtures/wat-world.ts";
import { Relay } from "./relay.ts";

const noisy = {
  components: { load: { fields: { values: { type: "floats", length: 64 } } } },
  classes: { beacon: { components: { "noisy:load": {} } } },
  systems: { show: { phase: "post", every: 3600, reads: ["noisy:load"], run: "" } },
};
const hum = new wavefile.WaveFile();
hum.fromScratch(1, 8000, "16", Array(800).fill(0));
const quiet = {
  assets: { "hum.wav": hum.toBuffer() },
  documents: [
    { kind: "sound", id: "quiet:sound/hum", files: ["hum.wav"], bus: "sfx" },
    {
      kind: "particle",
      id: "quiet:particle/dust",
      count: [1, 1],
      lifeS: [1, 1],
      speedMs: [1, 1],
      sizeM: [1, 1],
    },
  ],
  components: {
    tally: { fields: { count: { type: "int" }, note: { type: "string", maxBytes: 9 } } },
  },
  classes: {
    marker: {},
    crate: { extends: ["core:prop_physics"], parts: [CUBE], components: { "quiet:tally": {} } },
    hatch: {
      extends: ["core:prop_physics"],
      parts: [CUBE, { ...CUBE, name: "lid", collider: { ...CUBE.collider, offset: [3, 0, 0] } }],
    },
  },
  systems: { show: { phase: "post", every: 3600, reads: ["quiet:tally"], run: "" } },
};
export const plain = watModSet({ noisy, quiet });
export const errands = loadErrands({ quiet }).modSet;

export const WHITE = [1, 1, 1];
export const UPRIGHT = [0, 0, 0, 1];

/** One guest, in slot 0 at the origin, who has the whole world. */
export function hosted(modSet = plain) {
  const world = World.start(modSet, { clock: false });
  const relay = new Relay(world);
  const viewer = relay.join(0, [0, 0, 0]);
  relay.run(10);
  const { state, editor } = world;
  return {
    world,
    state,
    relay,
    viewer,
    status: () => relay.replicator.statusOf(0),
    place: (classId: string, position: number[]) =>
      editor.place(classId, { components: { transform: { position } } }),
    moveTo: (entity: number, position: number[]) =>
      setPose(state, entity, { position, rotation: UPRIGHT }),
    /** As that mod's `post` system would. */
    show(mod: string, showing) {
      const system = state.systems.find(({ id }) => id === `${mod}:system/show`);
      state.stage.show(system, { held: [], widgets: [], ...showing });
    },
  };
}
