import { type Fields, record } from "../../kernel/formats/shapes.ts";
import { TICKS_PER_SECOND } from "../../kernel/schedule/system.ts";
import { quote, quoteList } from "../packages/documents/quote.ts";
import { buildHashOf } from "../packages/lock/make-lock.ts";
import type { LoadedWorld } from "../packages/world/activate.ts";
import type { World } from "../runtime/world.ts";
import { mayBuildFor } from "./access.ts";
import { defineProposals } from "./canon/requests.ts";
import { Reviewer } from "./canon/reviewer.ts";
import { Stock } from "./catalogue.ts";
import type { ForgeContext } from "./context.ts";
import { copy, entriesOf } from "./duplicator.ts";
import { Desk, type Writer } from "./editing/desk.ts";
import { Pace } from "./editing/pace.ts";
import { clearWriter, groupWriter, requireBuilder, revertWriter } from "./editing/writers.ts";
import { Lookout } from "./feed/lookout.ts";
import { Book } from "./layers/book.ts";
import { extractLayer } from "./layers/extract.ts";
import { Shelf } from "./layers/shelf.ts";
import { People } from "./people.ts";
import type {
  AnswerOf,
  Asker,
  AskOf,
  Feed,
  ForgeKind,
  ForgeReply,
  ForgeStatus,
  LayerExtract,
  Outcome,
} from "./protocol.ts";
import { FIELDS, GROUP_FIELDS, readAsk, readRequest } from "./read-request.ts";
import { Refusal } from "./refusal.ts";
import { settingsOf } from "./settings.ts";
import { fire, restart } from "./trying-out.ts";

export interface ForgeOptions {
  /** Everyone who is playing, and so may be named a buddy. */
  present?(): readonly Asker[];
  /** Something that a save should hold has been queued. The next tick applies it. */
  onEdit?(): void;
}

/** These answer even someone who may not build, so that their page can say why. */
const ALWAYS_OPEN: readonly unknown[] = ["catalogue", "feed"];
/** Reading so many things costs about what checking one does. */
const VIEWS_PER_ENTRY = 8;

/** The model under the editor. It sits beside one running world, and changes it only by inputs. */
export class Forge {
  readonly context: ForgeContext;
  readonly #desk: Desk;
  readonly #lookout: Lookout;
  readonly #reading = new Pace();
  readonly #kinds = new Map<unknown, (asker: Asker, ask: object) => object>();

  constructor(world: World, loaded: LoadedWorld, options: ForgeOptions = {}) {
    const { present = () => [], onEdit = () => {} } = options;
    const { state } = world;
    const settings = settingsOf(loaded.world.value);
    const book = new Book(state);
    const people = new People(world, book, settings, present);
    const { surroundings } = loaded.validation;
    this.context = {
      world,
      state,
      settings,
      surroundings,
      book,
      people,
      stock: new Stock(state, loaded),
    };
    this.#lookout = new Lookout(this.context);
    const noteEdit = (keys: string[]): void => {
      for (const key of keys) this.#lookout.note(key);
      onEdit();
    };
    this.#desk = new Desk(this.context, noteEdit);
    const build = (): string => buildHashOf(loaded);
    defineProposals(this, new Reviewer(this.context, this.#desk, { build, onEdit: noteEdit }));
    this.#defineReading();
    this.#defineEditing(onEdit);
  }

  /** Between ticks. The request may be anything: a bad one gets a refusal. */
  ask<Kind extends ForgeKind>(
    asker: Asker,
    request: { kind: Kind } & AskOf<Kind>,
  ): ForgeReply<Kind>;
  ask(asker: Asker, request: unknown): ForgeReply;
  ask(asker: Asker, request: unknown): ForgeReply {
    try {
      const { kind, ask } = readRequest(request);
      const answer = this.#kinds.get(kind);
      if (!answer) {
        const message = `A request's "kind" must be ${quoteList([...this.#kinds.keys()])}, not ${quote(kind)}.`;
        throw new Refusal("bad-request", message);
      }
      const closed = this.context.people.whyClosed(asker);
      if (closed && !ALWAYS_OPEN.includes(kind)) throw new Refusal("closed", closed);
      this.#lookout.catchUp();
      return { ok: true, ...answer(asker, ask) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return error.reply;
    }
  }

  /** Adds a kind of request, which `ForgeKinds` declares. `answer` throws `Refusal` to refuse. */
  define<Kind extends ForgeKind>(
    kind: Kind,
    fields: Fields<AskOf<Kind>>,
    answer: (asker: Asker, ask: AskOf<Kind>) => AnswerOf<Kind>,
  ): void {
    const shape = record(fields);
    this.#kinds.set(kind, (asker, ask) => answer(asker, readAsk(shape, ask)));
  }

  #defineReading(): void {
    const { context } = this;
    this.define("catalogue", {}, () => context.stock.listing);
    this.define("feed", FIELDS.feed, (asker, { cursor }) => this.#feed(asker, cursor));
    this.define("copy", FIELDS.copy, (asker, ask) =>
      this.#paced(asker, ask.iids.length, () => copy(context, ask)),
    );
    this.define("layer", FIELDS.ofBuilder, (asker, { builder }) => this.#layerOf(asker, builder));
  }

  #defineEditing(onEdit: () => void): void {
    const { context } = this;
    const { people } = context;
    const desk = this.#desk;
    this.define("apply", GROUP_FIELDS, (asker, group) =>
      desk.edit(asker, groupWriter(context, group)),
    );
    this.define("check", GROUP_FIELDS, (asker, group) =>
      desk.edit(asker, groupWriter(context, group), { isTrial: true }),
    );
    this.define("undo", {}, (asker) => desk.retrace(asker, "undo"));
    this.define("redo", {}, (asker) => desk.retrace(asker, "redo"));
    this.define("paste", FIELDS.paste, (asker, ask) => this.#paste(asker, ask));
    this.define("revert", FIELDS.revert, (asker, { iids }) => desk.edit(asker, revertWriter(iids)));
    this.define("clear", FIELDS.ofBuilder, (asker, { builder }) =>
      desk.edit(asker, clearWriter(context, builder)),
    );
    this.define("restart", FIELDS.restart, (asker, ask) => {
      const count = this.#paced(asker, 1, () => restart(context, people.rightsOf(asker), ask));
      desk.pace.charge(asker, context.state.tick, count);
      return { count };
    });
    this.define("fire", FIELDS.fire, (asker, ask) => {
      this.#paced(asker, 1, () => fire(context, people.rightsOf(asker), ask));
      return {};
    });
    this.define("buddy", FIELDS.buddy, (asker, { account, isBuddy }) => {
      people.setBuddy(asker, account, isBuddy);
      onEdit();
      return {};
    });
  }

  #paced<Result>(asker: Asker, entries: number, work: () => Result): Result {
    const { tick } = this.context.state;
    this.#desk.pace.admit(asker, tick);
    this.#desk.pace.charge(asker, tick, entries);
    return work();
  }

  /** A guest who has been reading too fast gets the rest of the things a little later. */
  #feed(asker: Asker, cursor: number[] | undefined): Feed {
    const { tick } = this.context.state;
    const changes = this.#lookout.read(cursor, { hasThings: this.#reading.allows(asker, tick) });
    const views = changes.things.length + changes.joins.length + changes.gone.length;
    this.#reading.charge(asker, tick, views / VIEWS_PER_ENTRY);
    const notices = this.#desk.notices.take(asker.account);
    return { ...changes, notices, status: this.#statusOf(asker) };
  }

  #paste(asker: Asker, ask: AskOf<"paste">): Outcome {
    const { context } = this;
    const { into, isTrial } = ask;
    const write: Writer = (draft, seat, mint) => {
      if (into !== undefined && into !== seat.id) requireBuilder(context, into);
      const entries = entriesOf(ask, context.book.shelfOf(into ?? seat.id));
      return groupWriter(context, { entries, into }, "Paste")(draft, seat, mint);
    };
    return this.#desk.edit(asker, write, { isTrial });
  }

  #layerOf(asker: Asker, wanted: string | undefined): LayerExtract {
    const { context } = this;
    const rights = context.people.rightsOf(asker);
    if (wanted !== undefined) {
      requireBuilder(context, wanted);
      if (!asker.isOwner && !mayBuildFor(rights, wanted)) {
        throw new Refusal("read-only", "That builder has not named you a buddy.");
      }
    }
    const builder = wanted ?? context.people.seatOf(asker).id;
    const { size } = context.book.shelfOf(builder).keys;
    return this.#paced(asker, size / VIEWS_PER_ENTRY, () => extractLayer(context, builder));
  }

  #statusOf(asker: Asker): ForgeStatus {
    const { people, book, settings } = this.context;
    const rights = people.rightsOf(asker);
    const { builder } = rights;
    const { entities, wires } = builder === undefined ? new Shelf() : book.shelfOf(builder);
    const fires = this.#lookout.activity.firesPerSecond(builder ?? "");
    const history = this.#desk.historyOf(asker);
    const [undo, redo] = [history.undo.at(-1)?.label, history.redo.at(-1)?.label];
    const budget = {
      entities: { used: entities, limit: settings.maxEntities },
      wires: { used: wires, limit: settings.maxWires },
      firesPerSecond: { used: fires, limit: settings.ioPerTick * TICKS_PER_SECOND },
    };
    return { ...rights, budget, ...(undo && { undo }), ...(redo && { redo }) };
  }
}
