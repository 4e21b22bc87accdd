// A room and any number of guests, over a slow network, on virtual time.
import { Guest, type GuestOptions } from "../../../host/net/guest.ts";
import type { LoadedWorld } from "../../../host/packages/world/activate.ts";
import { World } from "../../../host/runtime/world.ts";
import { Room, type RoomOptions } from "../../../host/server/room.ts";
import { Screen } from "./replication/relay.ts";
import { type Conditions, type SlowLink, SlowNetwork } from "./slow-network.ts";

/** Each way, so a round trip takes 300 ms. */
export const FAR_AWAY: Conditions = { delayMs: 150, jitterMs: 30 };

export const apart = (a: ArrayLike<number>, b: ArrayLike<number>) =>
  Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

interface FriendOptions extends Partial<GuestOptions> {
  /** Where they enter the world, in place of a spawn point. */
  at?: number[];
}

/** Someone at a browser. They know only what their page is shown, and act only by its inputs. */
export class Friend {
  readonly name: string;
  guest: Guest;
  link: SlowLink;
  readonly rulings = [];
  readonly faults: string[] = [];
  /** While true their game has stalled, and takes no steps. */
  isFrozen = false;
  readonly #party: Party;
  readonly #options: FriendOptions;
  #page: { screen: Screen; self?: object; isBehind?: boolean };
  #controls = { move: [0, 0], yawRad: 0, pitchRad: 0 };

  constructor(party: Party, name: string, options: FriendOptions) {
    this.#party = party;
    this.name = name;
    this.#options = options;
    this.connect();
  }

  get screen(): Screen {
    return this.#look().screen;
  }

  get self() {
    return this.#look().self;
  }

  /** The reason for each. */
  get corrections(): string[] {
    return this.rulings.filter(({ kind }) => kind === "correction").map(({ reason }) => reason);
  }

  /** The kernel that the server has them in. */
  get realm() {
    return this.#party.world.realmOf(this.guest.welcome.slot);
  }

  /** As the server has them. */
  get player() {
    return this.realm.state.players.inSlot(this.guest.welcome.slot);
  }

  /** The entity that their own kernel is stepping. */
  get body() {
    return this.guest.predictor?.body;
  }

  /** With the same token as before, and a page that shows nothing. */
  connect() {
    const { network, room } = this.#party;
    const { name } = this;
    const [near, far] = network.connect();
    room.connect(far);
    this.link = near;
    this.#page = { screen: new Screen() };
    this.guest = new Guest({
      link: near,
      modSet: room.loaded.modSet,
      hello: { secret: room.door.invite, lock: room.stage.lockHash, token: tokenOf(name), name },
      onRuling: (ruling) => this.rulings.push(ruling),
      onFault: (mod) => this.faults.push(mod),
      ...this.#options,
    });
  }

  step() {
    if (this.isFrozen || !this.guest.isPlaying) return;
    this.guest.step();
    this.#page.isBehind = true;
  }

  steer(controls) {
    this.#controls = { ...this.#controls, ...controls };
    this.guest.input({ kind: "controls", ...this.#controls });
  }

  move(right: number, forward: number) {
    this.steer({ move: [right, forward] });
  }

  lookAt(point: ArrayLike<number>) {
    const [x, y, z] = this.self.eye.map((metres, axis) => point[axis] - metres);
    this.steer({ yawRad: Math.atan2(-x, -z), pitchRad: Math.atan2(y, Math.hypot(x, z)) });
  }

  hold(action: string, isDown = true) {
    this.guest.input({ kind: "action", action, isDown });
  }

  press(action: string) {
    this.hold(action);
    this.hold(action, false);
  }

  /** Where their page draws a thing or a player. */
  sees(entity: number): number[] {
    const player = this.screen.frame.players.find((one) => one.entity === entity);
    return player?.position ?? this.screen.poseOf(entity).slice(0, 3);
  }

  widgets(kind: string) {
    const all = this.screen.frame.panels.flatMap(({ widgets }) => widgets);
    return all.filter((widget) => widget.kind === kind);
  }

  /** A frame is taken only when a test looks, since making one costs as much as a step. */
  #look() {
    if (!this.#page.isBehind) return this.#page;
    const { frame, self } = this.guest.take();
    this.#page = { screen: this.#page.screen.apply(frame), self };
    return this.#page;
  }
}

const tokenOf = (name: string) => `the token of ${name}`.padEnd(32, ".");

export class Party {
  readonly room: Room;
  readonly network: SlowNetwork;
  readonly friends: Friend[] = [];

  /** Physics must be loaded. The time backstop is off. */
  constructor(loaded: LoadedWorld, conditions = FAR_AWAY, options: Partial<RoomOptions> = {}) {
    const open = (modSet, listeners) => World.start(modSet, { ...listeners, clock: false });
    this.room = new Room({ loaded, open, ...options });
    this.network = new SlowNetwork(conditions);
  }

  get world(): World {
    return this.room.world;
  }

  /** They have yet to be let in: see `gather`. */
  invite(name: string, options: FriendOptions = {}): Friend {
    const { door } = this.room;
    const { account } = door.check({ secret: door.invite, token: tokenOf(name) });
    if (options.at) door.greet(account, name).leftAt = { position: options.at };
    const friend = new Friend(this, name, options);
    this.friends.push(friend);
    return friend;
  }

  /** Runs until everyone sees themselves, and those who predict have their character. */
  gather(): this {
    return this.until(() =>
      this.friends.every(({ self, guest, body }) => self && (body || !guest.predictor)),
    );
  }

  /** `afterEach` runs once every guest has taken its step. */
  run(ticks: number, afterEach?: (done: number) => void): this {
    for (let done = 0; done < ticks; done++) {
      this.room.tick();
      this.network.advance();
      for (const friend of this.friends) friend.step();
      afterEach?.(done);
    }
    return this;
  }

  until(condition: () => unknown, maxTicks = 600): this {
    for (let done = 0; !condition(); done++) {
      if (done === maxTicks) throw new Error(`Still false after ${done} ticks: ${condition}`);
      this.run(1);
    }
    return this;
  }

  /** Where the server has a thing or a player. */
  placeOf(entity: number, realm = this.world.shared): number[] {
    return realm.editor.get(entity, "transform").position as number[];
  }

  /** Gives back the physics' memory. */
  end() {
    for (const { guest } of this.friends) guest.leave();
    this.world.release();
  }
}
