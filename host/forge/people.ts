// Who builds here, and who lets whom change their work.
import { type Builder, MAX_BUDDIES, MAX_BUILDERS } from "../../kernel/builders/builders.ts";
import { builderId } from "../../kernel/formats/names.ts";
import { isSame } from "../../kernel/formats/same-json.ts";
import type { World } from "../runtime/world.ts";
import type { Rights } from "./access.ts";
import type { Book } from "./layers/book.ts";
import type { Asker, Person } from "./protocol.ts";
import { Refusal } from "./refusal.ts";
import type { ForgeSettings } from "./settings.ts";

export function nameOf({ name }: Asker): string {
  return [...name.replace(/\p{Surrogate}/gu, "")].slice(0, 64).join("") || "Player";
}

export class People {
  readonly #world: World;
  readonly #book: Book;
  readonly #settings: ForgeSettings;
  readonly #present: () => readonly Asker[];

  constructor(world: World, book: Book, settings: ForgeSettings, present: () => readonly Asker[]) {
    this.#world = world;
    this.#book = book;
    this.#settings = settings;
    this.#present = present;
    const { ioPerTick } = settings;
    for (const builder of this.builders) this.keep({ ...builder, ioPerTick });
  }

  /** As the next tick will leave them. */
  get builders(): Builder[] {
    const { state, pendingInputs } = this.#world;
    const byId = new Map(state.builders.all.map((builder) => [builder.id, builder]));
    for (const input of pendingInputs) {
      if (input.kind === "set-builder") byId.set(input.builder.id, input.builder);
    }
    return [...byId.values()];
  }

  withId(id: string): Builder | undefined {
    return this.builders.find((builder) => builder.id === id);
  }

  /** The builder that the asker is, or would be once `keep` has been given this. */
  seatOf(asker: Asker): Builder {
    const { builders } = this;
    const { account } = asker;
    const name = nameOf(asker);
    const known = builders.find((builder) => builder.account === account);
    if (known) return { ...known, name };
    const id =
      builders.length < MAX_BUILDERS
        ? builderId(builders.length)
        : builders.find((builder) => this.#isVacant(builder))?.id;
    if (id) return { id, account, name, buddies: [], ioPerTick: this.#settings.ioPerTick };
    const cause = `${MAX_BUILDERS} people have built here, which is all that a world can hold`;
    const message = `${cause}. Its owner can clear the work of someone who has left.`;
    throw new Refusal("too-many-builders", message);
  }

  keep(builder: Builder): void {
    if (isSame(builder, this.withId(builder.id))) return;
    this.#world.queueInput({ kind: "set-builder", builder });
  }

  setBuddy(asker: Asker, account: string, isBuddy: boolean): void {
    if (isBuddy && !this.rightsOf(asker).people.some((one) => one.account === account)) {
      throw new Refusal("unknown-person", "That person is not here, and has built nothing.");
    }
    const seat = this.seatOf(asker);
    const others = seat.buddies.filter((one) => one !== account);
    // The oldest gives way, since one who has left and built nothing cannot be struck off.
    const buddies = isBuddy ? [...others, account].slice(-MAX_BUDDIES) : others;
    this.keep({ ...seat, buddies });
  }

  rightsOf(asker: Asker): Rights {
    const { builders } = this;
    const { account, isOwner } = asker;
    const own = builders.find((builder) => builder.account === account);
    const people = new Map<string, Person>();
    const list = (
      one: string,
      name: string,
      builder: Builder | undefined,
      isPresent: boolean,
    ): void => {
      const isMyBuddy = own?.buddies.includes(one) ?? false;
      const namesMe = builder?.buddies.includes(account) ?? false;
      const id = builder && {
        builder: builder.id,
        ...(builder.isProposing && { isProposing: true }),
      };
      people.set(one, { account: one, name, ...id, isPresent, isMyBuddy, namesMe });
    };
    for (const builder of builders) list(builder.account, builder.name, builder, false);
    for (const one of this.#present()) {
      const builder = builders.find((other) => other.account === one.account);
      list(one.account, nameOf(one), builder, true);
    }
    people.delete(account);
    const closed = this.whyClosed(asker);
    return {
      ...(closed && { closed }),
      ...(own && { builder: own.id }),
      ...(own?.isProposing && { isProposing: true }),
      isOwner,
      isKids: this.#settings.kids,
      mayChangeTown: isOwner || this.#settings.guestsChangeTown,
      people: [...people.values()],
    };
  }

  whyClosed({ isOwner, slot }: Asker): string | undefined {
    const { builders } = this.#settings;
    if (builders === "nobody") return "Building is switched off in this world.";
    if (builders === "owner" && !isOwner) return "Only its owner may build in this world.";
    const isAway = slot !== undefined && this.#world.instanceOf(slot) !== undefined;
    return isAway ? "You cannot build during a private mission." : undefined;
  }

  #isVacant({ id, account }: Builder): boolean {
    if (this.#book.shelfOf(id).keys.size > 0) return false;
    if (this.#present().some((one) => one.account === account)) return false;
    const changes = [...this.#world.state.layers.edits.added, ...this.#book.dormantChanges()];
    return !changes.some(({ author }) => author === id);
  }
}
