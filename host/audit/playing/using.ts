// Players walk up to things, and sit in them, pick them up or operate them.
import { isTool } from "../../../kernel/players/hand.ts";
import { findUse, isUsable } from "../../../kernel/players/use.ts";
import { directionOf } from "../../../kernel/space/angles.ts";
import { add, compose, NO_ROTATION, scale, type Vec3 } from "../../../kernel/space/pose.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import { type Act, together, wait } from "./act.ts";
import { type Thing, thingsIn } from "./classes.ts";
import type { Scene } from "./scene.ts";
import { Tester } from "./tester.ts";

const MAX_USED = 32;
const AT_ONCE = 8;
const SIDES_RAD = [1.6, -1.6, 3.1, 0];
const FROM_AFAR_M = 15;
const ARM_M = 0.9;
const FULL_AHEAD_TICKS = 60;
const FIDGET_TICKS = 180;

/** Its driving seat, another seat, or its middle. Undefined if it has no body. */
function aimOn({ physics, players }: WorldState, entity: number): Vec3 | undefined {
  const seats = players.seatsOf(entity);
  const seat = seats.find(({ driver }) => driver) ?? seats.at(0);
  const part = physics.part(entity, seat?.part);
  if (!part || !seat) return part?.centre;
  return compose(part.pose, { position: seat.pos, rotation: NO_ROTATION }).position;
}

function standBeside({ physics }: WorldState, entity: number, aim: Vec3, sideRad: number): Vec3 {
  const side = directionOf(sideRad);
  const afar = add(aim, scale(side, FROM_AFAR_M));
  const hit = physics.queries.ray(afar, scale(side, -1), FROM_AFAR_M, (other) => other !== entity);
  return add(hit?.entity === entity ? hit.point : aim, scale(side, ARM_M));
}

/** If it gives true, they have joined and `use` would reach the thing. */
function* approach(tester: Tester, entity: number): Act<boolean> {
  for (const sideRad of SIDES_RAD) {
    const aim = aimOn(tester.state, entity);
    if (!aim) return false;
    yield* tester.join(standBeside(tester.state, entity, aim, sideRad));
    for (const pointOf of [aimOn, ({ physics }: WorldState) => physics.part(entity)?.centre]) {
      tester.face(pointOf(tester.state, entity) ?? aim);
      yield;
      if (findUse(tester.state, tester.player)?.entity === entity) return true;
    }
    yield* tester.leave();
  }
  return false;
}

/** The audit may have put a large thing where there is no way round it. */
function* approachEither(tester: Tester, { entity, oldest }: Thing): Act<number | undefined> {
  for (const one of new Set([entity, oldest])) if (yield* approach(tester, one)) return one;
  return undefined;
}

function* useThing({ tally }: Scene, tester: Tester, thing: Thing): Act {
  const { classType } = thing;
  const entity = yield* approachEither(tester, thing);
  if (entity === undefined) return;
  yield* tester.press("use");
  const { seat, tool, yawRad } = tester.player;
  if (seat?.entity === entity) tally.done("seats", classType.id);
  if (tool?.entity === entity) tally.done("tools", classType.id);
  if (seat || tool) {
    tester.steer(0, 1, yawRad);
    yield* wait(FULL_AHEAD_TICKS);
    yield* tester.pressEverything();
    yield* tester.fidget(FIDGET_TICKS);
  } else yield* tester.pressEverything();
  yield* tester.press(tool ? "drop" : "use");
  yield* tester.leave();
}

/** Takes the slots from `firstSlot` up. */
export function* useThings(scene: Scene, firstSlot: number): Act {
  const { state } = scene.world;
  const usable = thingsIn(scene).filter(({ entity }) => isUsable(state, entity));
  for (const { entity, classType } of usable) {
    if (state.players.seatsOf(entity).length > 0) scene.tally.found("seats", classType.id);
    else if (isTool(state, entity)) scene.tally.found("tools", classType.id);
    // A gamemode has handed it to one of the players who are there already.
    if (state.players.holderOf(entity)) scene.tally.done("tools", classType.id);
  }
  const waiting = usable.slice(0, MAX_USED);
  while (waiting.length > 0) {
    const things = waiting.splice(0, AT_ONCE);
    yield* together(
      things.map((thing, index) => useThing(scene, new Tester(scene, firstSlot + index), thing)),
    );
  }
}
