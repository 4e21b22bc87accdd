// A guest's own kernel, on the same mods as the server's. It steps their character, or the vehicle
// that they drive, so that their controls answer at once. docs/netcode.md has the whole of it.
import { NO_ENTITY } from "../../../kernel/entities/entity-store.ts";
import { admit } from "../../../kernel/players/joining.ts";
import type { Player } from "../../../kernel/players/player.ts";
import { Foresight } from "../../../kernel/prediction/foresight.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { ModSet } from "../../packages/mod-set.ts";
import { Realm, type RealmOptions } from "../../runtime/realm.ts";
import { DEFAULT_SEED } from "../../runtime/world.ts";
import type { Claim, Handover, Report, Ruling, Steps } from "../authority/exchange.ts";
import { reportOf } from "../authority/report.ts";
import type { Mirror } from "../mirror/mirror.ts";
import type { StepLog } from "../step-log.ts";
import { addThing, addWorldEntity, removeEntity, underId } from "./copies.ts";
import { Picture, type View } from "./picture.ts";
import { StandIns } from "./stand-ins.ts";
import { type Rig, Stint } from "./stint.ts";

export class Predictor {
  readonly state: WorldState;
  readonly #realm: Realm;
  readonly #mirror: Mirror;
  readonly #log: StepLog;
  readonly #parts: Omit<Rig, "player">;
  readonly #picture: Picture;
  #rig: Rig | undefined;
  #stint: Stint | undefined;
  /** The latest, until the mirror knows enough for it to be taken up. */
  #due: { handover: Handover; isGrant: boolean } | undefined;
  /** The vehicle whose mod has faulted here. The server moves it for as long as they drive it. */
  #forsaken = NO_ENTITY;

  /** Physics must be loaded. */
  constructor(modSet: ModSet, mirror: Mirror, log: StepLog, onFault: RealmOptions["onFault"]) {
    this.#realm = new Realm(modSet, DEFAULT_SEED, { clock: false });
    const { state } = this.#realm;
    const foresight = new Foresight(state, {
      onFault: ({ id }, report) => {
        this.#forsaken = state.predicted as number;
        onFault?.(id, report);
      },
    });
    this.state = state;
    this.#mirror = mirror;
    this.#log = log;
    this.#parts = { state, mirror, foresight, standIns: new StandIns(state, mirror) };
    this.#picture = new Picture(mirror);
    addWorldEntity(state);
  }

  /** The entity that it is stepping, if any. */
  get body(): number | undefined {
    return this.#stint?.entity;
  }

  /** Gives the one claim that a guest makes, as soon as the mirror knows who they are. */
  claim(): Claim | undefined {
    const self = this.#rig ? undefined : this.#mirror.self;
    if (!self) return undefined;
    const { state } = this;
    const { slot, name, entity } = self;
    const player = underId(state, entity, () => admit(state, { kind: "join", slot, name }));
    this.#rig = {
      ...this.#parts,
      player: Object.assign(player as Player, { arriving: undefined }),
    };
    return { entity, epoch: 0 };
  }

  hear(ruling: Ruling): void {
    if (ruling.kind === "deny") return;
    if (ruling.kind === "revoke") {
      this.#due = undefined;
      this.#forsaken = NO_ENTITY;
      this.#letGo();
    } else {
      const isGrant = ruling.kind === "grant" || !this.#stint || this.#due?.isGrant === true;
      this.#due = { handover: ruling.handover, isGrant };
    }
  }

  /** The server plays each step in the tick that is so far past its number. */
  keepPace(leadTicks: number): void {
    if (!this.#stint) return;
    this.state.tick = this.#log.next + leadTicks;
    this.#stint.hold(this.#log.since(this.#log.next).held);
  }

  /** Runs the step that the log has just taken. Throws `WireError`. */
  step(): void {
    if (!this.#takeOver()) this.#stint?.step(this.#log.latest, 0);
    const stint = this.#stint;
    if (stint && (stint.entity === this.#forsaken || !stint.isIntact)) this.#letGo();
    this.#picture.draw(this.#rig, this.#stint);
  }

  /** Of the body as the last of these steps left it. */
  report(steps: Steps): Report | undefined {
    return this.#stint && reportOf(this.state, this.#stint, steps);
  }

  /** The mirror's next frame, with what the guest simulates in place of the server's. */
  take(): View {
    return this.#picture.take(this.#rig, this.#stint);
  }

  release(): void {
    this.#letGo();
    this.#realm.release();
  }

  /** Gives whether it took up a handover, and ran every step since. */
  #takeOver(): boolean {
    const [rig, due] = [this.#rig, this.#due];
    if (!rig || !due || this.#mirror.tick < due.handover.tick) return false;
    const { handover, isGrant } = due;
    if (handover.entity === this.#forsaken) return false;
    if ((isGrant || !this.#stint) && !this.#takeUp(rig, handover.entity)) return false;
    const { held, steps } = this.#log.since(handover.step);
    const { turnedRad } = rig.player.gait;
    const stint = new Stint(rig, handover);
    this.#stint = stint.begin(handover, steps.length) ? stint : undefined;
    if (!this.#stint) return false;

    this.#due = undefined;
    stint.hold(held);
    for (const [index, inputs] of steps.entries()) {
      if (stint.entity !== this.#forsaken) stint.step(inputs, steps.length - 1 - index);
    }
    // The floor has turned the view once already.
    rig.player.gait.turnedRad = turnedRad;
    return true;
  }

  /** False if the mirror has yet to hear of it. */
  #takeUp({ state, mirror, foresight, standIns, player }: Rig, entity: number): boolean {
    this.#letGo();
    if (entity !== player.entity) {
      const thing = mirror.things.get(entity);
      const row = thing?.rows[0];
      if (!thing || !row || !state.vocabulary.classes.find(thing.classId)) return false;
      standIns.remove(entity);
      addThing(state, thing, row);
    }
    foresight.takeUp(entity);
    this.#picture.forget(player.entity);
    return true;
  }

  #letGo(): void {
    const { state } = this;
    const entity = state.predicted as number;
    this.#stint = undefined;
    if (entity === NO_ENTITY) return;
    if (!state.players.isPlayer(entity)) removeEntity(state, entity);
    this.#parts.foresight.takeUp(NO_ENTITY);
  }
}
