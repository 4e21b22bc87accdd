// Fires things' inputs, as wires would.
import type { ParamType } from "../../../kernel/formats/documents.ts";
import { whyNotFire } from "../../../kernel/io/host-firing.ts";
import type { IoValue } from "../../../kernel/io/values.ts";
import { ROOT_CLASS } from "../../packages/catalogue/inheritance.ts";
import { type Act, together, wait } from "./act.ts";
import { type Thing, thingsIn } from "./classes.ts";
import type { Scene } from "./scene.ts";

const MAX_THINGS = 128;
const MAX_INPUTS_OF_A_CLASS = 32;
/** Long enough for a system that runs a few times a second to see each. */
const TICKS_PER_FIRING = 10;

function valuesOf(type: ParamType, { classType }: Thing): IoValue[] {
  const values: Record<ParamType, IoValue[]> = {
    void: [null],
    bool: [false, true],
    int: [0, 1],
    float: [0, 0.5],
    string: ["", "audit"],
    vec3: [[0, 1, 0]],
    iid: ["core:overlay/audit#nothing"],
    id: [classType.id],
  };
  return values[type];
}

function fire({ world }: Scene, entity: number, input: string, value: IoValue): boolean {
  if (whyNotFire(world.state, { entity, input, value })) return false;
  world.queueInput({ kind: "fire-input", entity, input, value });
  return true;
}

function* fireAt(scene: Scene, thing: Thing, isAllowed: boolean): Act {
  const { world, loaded, tally } = scene;
  // Those that every class has are the kernel's.
  const common = loaded.modSet.catalogue.get(ROOT_CLASS, "class")?.io?.inputs ?? {};
  const ports = [...world.state.switchboard.portsOf(thing.classType).inputs];
  const inputs = ports.filter(([name]) => !Object.hasOwn(common, name));
  const labelOf = (name: string): string => `${thing.classType.id} ${name}`;
  for (const [name] of inputs) tally.found("inputs", labelOf(name));
  for (const [name, { type }] of inputs.slice(0, isAllowed ? MAX_INPUTS_OF_A_CLASS : 0)) {
    for (const value of valuesOf(type, thing)) {
      if (fire(scene, thing.entity, name, value)) tally.done("inputs", labelOf(name));
      yield* wait(TICKS_PER_FIRING);
    }
  }
}

export function fireInputs(scene: Scene): Act {
  return together(thingsIn(scene).map((thing, index) => fireAt(scene, thing, index < MAX_THINGS)));
}

/** A mod must cope when a thing that it knew of has gone. */
export function killThings(scene: Scene): void {
  for (const { entity } of thingsIn(scene).slice(0, MAX_THINGS)) fire(scene, entity, "Kill", null);
}
