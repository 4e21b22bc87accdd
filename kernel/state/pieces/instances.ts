// Entities' names, keyvalues, wires, parents and logic. Then the placed ones catch up with the layers.
import type { Group } from "../../entities/group.ts";
import { isSame } from "../../formats/same-json.ts";
import { flag, listOf, must, optional, record, type Shape, whole } from "../../formats/shapes.ts";
import { MAX_ADDED_WIRES, MAX_WIRES_PER_ENTITY } from "../../io/dispatcher.ts";
import type { Instance, LogicState, Wire } from "../../io/instances.ts";
import { fittingKeyvalues } from "../../io/keyvalues.ts";
import { LogicRunner } from "../../io/logic-runner.ts";
import { Placer } from "../../overlays/placer.ts";
import { standingPlacements } from "../../overlays/standing.ts";
import type { Opening } from "../opening/opening.ts";
import type { Piece } from "../piece.ts";
import { anyObject, entity, ioValue, name, pose, tick } from "../value-shapes.ts";
import { keptPlacements, wiringOf } from "./placements.ts";

export const wire = record<Wire>({
  output: name,
  target: name,
  input: name,
  param: ioValue,
  delayTicks: whole(1),
  timesLeft: whole(-1),
  added: flag,
  scope: optional(name),
});

export const logic = record<LogicState>({
  enabled: optional(flag),
  value: optional(ioValue as Shape<number | boolean>),
  dueTick: optional(tick),
  bag: optional(listOf(name, MAX_WIRES_PER_ENTITY)),
});

type Having<Key extends keyof Instance> = NonNullable<Instance[Key]>;

function withoutUnset(instance: Instance): Instance {
  const set: Partial<Record<keyof Instance, unknown>> = {};
  for (const key of Object.keys(instance) as (keyof Instance)[]) {
    if (instance[key] !== undefined) set[key] = instance[key];
  }
  return set as Instance;
}

/** Places what is new, and moves and rewires what has had its entry changed. */
function followLayers(opening: Opening): void {
  const { state, findings } = opening;
  const kept = opening.scratch(keptPlacements);
  const catchUps = standingPlacements(state.layers).map((standing) => {
    const { entry, origin } = standing;
    const row = kept.get(entry.iid);
    const isMoved = !isSame(row?.pose, standing.pose);
    const isRewired = row?.wiring !== wiringOf(standing);
    const tally = (kind: string, one: string, many: string): void =>
      findings.tally(origin.author, `placement-${kind}`, [
        `placement ${one}`,
        `placements ${many}`,
      ]);
    if (!row) tally("added", "is new.", "are new.");
    if (row && isMoved) tally("moved", "has moved.", "have moved.");
    if (row && isRewired) tally("rewired", "has other connections.", "have other connections.");
    return { standing, isNew: !row, isMoved, isRewired };
  });
  new Placer(state).catchUp(catchUps);
}

export const instances: Piece<Instance> = {
  name: "instances",
  shape: record<Instance>({
    entity,
    scope: name,
    name: optional(name),
    variant: optional(name),
    kv: optional(anyObject()),
    wires: listOf(wire, MAX_WIRES_PER_ENTITY),
    parent: optional(name),
    hanging: optional(record<Having<"hanging">>({ local: pose, parentPose: pose })),
    logic: optional(logic),
  }),
  save: (state) => state.instances.all.sort((a, b) => a.entity - b.entity).map(withoutUnset),
  restore(row, opening) {
    const { state } = opening;
    if (!opening.hasEntity(row.entity, row)) return;
    const { owner, classType } = state.entities.groupOf(row.entity) as Group;
    must(!state.instances.of(row.entity), "the only instance of its entity");
    must(row.scope.startsWith(`${owner.id} `), "in one of its owner's scopes");
    const kv = fittingKeyvalues(state.switchboard.portsOf(classType), row.kv);
    const instance = state.instances.add({ ...row, kv });
    must(
      state.instances.addedWiresIn(row.scope) <= MAX_ADDED_WIRES,
      "within its mod's added wires",
    );
    if (instance.logic?.dueTick === undefined) return;
    instance.logic.dueTick = opening.dueTick(instance.logic.dueTick);
  },
  finish(opening) {
    const { entities, instances: all } = opening.state;
    for (const { entity: id } of opening.scratch(keptPlacements).values()) {
      must(all.of(id) || !entities.groupOf(id), "a list with a row for each placed entity");
    }
    if (opening.isExact) return;
    followLayers(opening);
    new LogicRunner(opening.state).startAll();
  },
};
