// An empty plane with the town's vehicles' mods, and a stranger's hoverboard.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { INSTALL_ROOT } from "../../../../host/disk/install-root.ts";
import { loadPhysics } from "../../../../kernel/physics/engine/load.ts";
import { NO_ROTATION, relativeTo } from "../../../../kernel/space/pose.ts";
import { openFolder } from "../../../fixtures/compiled-world.ts";
import { apart, type Friend, Party } from "../party.ts";

await loadPhysics();

const TOWN = JSON.parse(readFileSync(join(INSTALL_ROOT, "content/worlds/town.json"), "utf8"));

/** These official mods, with what the town grants them. */
export function withTownMods(...mods: string[]) {
  const granted = mods.filter((id) => TOWN.grants[id]);
  const grants = Object.fromEntries(granted.map((id) => [id, TOWN.grants[id]]));
  return { mods: ["ncl", ...mods], grants };
}

export const ground = await openFolder(
  join(INSTALL_ROOT, "examples/hoverboard"),
  withTownMods("vehicles", "rotor", "water", "boats", "rail"),
);

export const SALOON = "ncl:vehicle/saloon";

/** It ends with the test. */
export function partyOn(loaded = ground): Party {
  const party = new Party(loaded);
  onTestFinished(() => party.end());
  return party;
}

/** Where a friend's page draws something, in the frame of what it draws as carrying it. */
export function seenAboard(friend: Friend, carrier: number, entity: number) {
  const [x, y, z, ...rotation] = friend.screen.poseOf(carrier);
  const pose = { position: friend.sees(entity), rotation: NO_ROTATION };
  return relativeTo({ position: [x, y, z], rotation }, pose).position;
}

export function place(party: Party, classId: string, position: number[], more = {}): number {
  const { editor, state } = party.world;
  const { rotation = [0, 0, 0, 1], ...placement } = more;
  return editor.place(classId, {
    instanceId: `test#${state.entities.nextId}`,
    components: { transform: { position, rotation } },
    ...placement,
  });
}

/** They are beside it. `point` is where on it to look. */
export function getIn(party: Party, friend: Friend, vehicle: number, point?: number[]) {
  friend.lookAt(point ?? friend.sees(vehicle).with(1, friend.sees(vehicle)[1] + 0.4));
  friend.press("use");
  party.until(() => friend.self.seat?.entity === vehicle, 90);
  friend.steer({ yawRad: 0, pitchRad: 0 });
}

export function takeTheWheel(party: Party, friend: Friend, vehicle: number, point?: number[]) {
  getIn(party, friend, vehicle, point);
  party.until(() => friend.body === vehicle, 60);
}

/** Brings in a friend beside a new saloon, at its driver's door. */
export function besideSaloon(party: Party, name: string, [x, z]: number[], more = {}) {
  const car = place(party, SALOON, [x, 0, z], more);
  return { car, friend: party.invite(name, { at: [x + 2, 0, z] }) };
}

/** Follows where a friend's page draws something. A jerk is a change in how far it goes in a tick. */
export class Trail {
  worstJerkM = 0;
  readonly #read: () => number[];
  #at: number[] | undefined;
  #went: number[] | undefined;

  constructor(friend: Friend, entity: number) {
    this.#read = () => friend.sees(entity);
  }

  readonly note = () => {
    const at = this.#read();
    const went = this.#at && at.map((metres, axis) => metres - this.#at[axis]);
    if (went && this.#went) this.worstJerkM = Math.max(this.worstJerkM, apart(went, this.#went));
    [this.#at, this.#went] = [at, went];
  };
}
