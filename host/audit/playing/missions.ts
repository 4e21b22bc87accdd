// Starts missions as players do: by walking into a ring.
import type { MissionDocument } from "../../../kernel/formats/documents.ts";
import { namespaceOf } from "../../../kernel/formats/names.ts";
import { locate } from "../../../kernel/overlays/anchoring.ts";
import { isMember, type Ticket } from "../../../kernel/sessions/session.ts";
import { directionOf } from "../../../kernel/space/angles.ts";
import { add, scale, type Vec3 } from "../../../kernel/space/pose.ts";
import { type Act, together, wait } from "./act.ts";
import type { Scene } from "./scene.ts";
import { levelDistanceM, Tester } from "./tester.ts";

const MAX_MISSIONS = 8;
const MAX_PARTY = 16;
const USUAL_RADIUS_M = 1.5;
const WAYS_OUT_RAD = [0, 1.6, 3.1, -1.6];
const TICKS_PER_METRE = 20;
const TICKS_TO_BE_NOTICED = 20;
const MAX_TICKS_TO_OPEN = 360;
const TICKS_PER_GLANCE = 10;
const PURSUIT_TICKS = 240;
const FIDGET_TICKS = 45;

interface Ring {
  position: Vec3;
  radiusM: number;
}

function ringsShownTo({ state, player }: Tester): Ring[] {
  return state.stage.held(player.entity).filter((effect) => effect.kind === "beacon");
}

function ringOf({ world }: Scene, { start }: MissionDocument): Ring[] {
  const pose = start && locate(world.state.layers.registry, start.at);
  if (!start || !pose || !("position" in pose)) return [];
  return [{ position: pose.position, radiusM: start.radiusM ?? USUAL_RADIUS_M }];
}

function ticketOf({ state, player }: Tester): Ticket | undefined {
  return state.sessions.running.map(({ ticket }) => ticket).find((one) => isMember(one, player));
}

function* walkUntil(metres: number, isThere: () => boolean): Act<boolean> {
  for (let done = 0; done < metres * TICKS_PER_METRE && !isThere(); done++) yield;
  return isThere();
}

/** A ring does nothing to a player who arrives in it, until they have left it. */
function* stepOutAndBack(tester: Tester, { position, radiusM }: Ring): Act {
  const awayM = (): number => levelDistanceM(tester.player.position, position);
  for (const yawRad of WAYS_OUT_RAD) {
    tester.steer(0, 1, yawRad);
    if (yield* walkUntil(radiusM + 1, () => awayM() > radiusM + 0.3)) break;
  }
  tester.face(position);
  yield* wait(TICKS_TO_BE_NOTICED);
  tester.face(position, 1);
  yield* walkUntil(radiusM + 1, () => awayM() < radiusM / 2);
  tester.face(position);
}

/** Heads for whichever waypoint is shown first. */
function* pursue(tester: Tester): Act {
  tester.hold("sprint", true);
  for (let done = 0; done < PURSUIT_TICKS && ticketOf(tester); done += TICKS_PER_GLANCE) {
    const [next] = ringsShownTo(tester);
    if (next) tester.face(next.position, 1);
    yield* wait(TICKS_PER_GLANCE);
  }
  yield* tester.pressEverything();
  yield* tester.fidget(FIDGET_TICKS);
}

function* playRing(scene: Scene, ring: Ring, party: Tester[]): Act {
  const [leader] = party;
  const placeOf = (index: number): Vec3 =>
    add(ring.position, scale(directionOf(0.8 + index * 0.4), index > 0 ? ring.radiusM + 3 : 0));
  yield* together(party.map((tester, index) => tester.join(placeOf(index))));
  yield* stepOutAndBack(leader, ring);
  for (let done = 0; done < MAX_TICKS_TO_OPEN && !ticketOf(leader); done++) yield;
  const ticket = ticketOf(leader);
  if (ticket) {
    scene.tally.done("missions", ticket.mission);
    yield* together(party.map(pursue));
  }
  yield* together(party.map((tester) => tester.leave()));
}

/** Where the runner has put the rings of missions that name no place, as far as can be seen. */
function* unnamedRings(scout: Tester, named: Ring[]): Act<Ring[]> {
  yield* scout.join();
  yield* wait(TICKS_TO_BE_NOTICED);
  const isNamed = ({ position }: Ring): boolean =>
    named.some((ring) => levelDistanceM(ring.position, position) < 0.1);
  const rings = ringsShownTo(scout).filter((ring) => !isNamed(ring));
  yield* scout.leave();
  return rings;
}

/** The mod's own or, if it runs missions, everyone's. Takes the slots from `firstSlot` up. */
export function* playMissions(scene: Scene, firstSlot: number): Act {
  const { world, loaded, subject, tally } = scene;
  const all = loaded.modSet.catalogue.ofKind("mission");
  const isRunner = world.state.mods.named(subject).capabilities.has("session.host");
  const missions = all.filter(({ id }) => isRunner || namespaceOf(id) === subject);
  for (const { id } of missions) tally.found("missions", id);

  const partyFor = (sizes: number[]): Tester[] => {
    const length = Math.min(Math.max(1, ...sizes), MAX_PARTY);
    return Array.from({ length }, (_, index) => new Tester(scene, firstSlot + index));
  };
  const chosen = missions.slice(0, MAX_MISSIONS);
  for (const mission of chosen) {
    for (const ring of ringOf(scene, mission))
      yield* playRing(scene, ring, partyFor([mission.players[0]]));
  }
  const placeless = chosen.filter(({ start }) => !start);
  if (placeless.length === 0) return;
  const party = partyFor(placeless.map(({ players }) => players[0]));
  const named = all.flatMap((mission) => ringOf(scene, mission));
  const rings = yield* unnamedRings(party[0], named);
  for (const ring of rings.slice(0, MAX_MISSIONS)) yield* playRing(scene, ring, party);
}
