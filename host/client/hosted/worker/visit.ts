// A guest's stay in a hosted world, as the worker keeps it. The page pulls, so nothing piles up.

import type { RoomNotice, RoomReply, RoomRequest } from "../../../net/room-calls.ts";
import { MAX_REQUEST_LENGTH } from "../../../net/wire/guest-messages.ts";
import { LineBuffer } from "../../../runtime/console/line-buffer.ts";
import { Pacer } from "../../../runtime/pacer.ts";
import type { LocalInput, Update } from "../../protocol.ts";
import type { News } from "../protocol.ts";
import { Connection, type ConnectionOptions } from "./connection.ts";
import { Picture } from "./picture.ts";

const NOT_CONNECTED = { refusal: "The server cannot be reached just now." };
const TOO_LARGE = { refusal: "That is too much to send to the server at once." };

export class Visit {
  readonly #options: ConnectionOptions;
  readonly #picture = new Picture();
  readonly #lines = new LineBuffer();
  readonly #pacer = new Pacer((ticks) => this.step(ticks));
  #connection: Connection | undefined;
  #unreadNews: News | undefined;
  #hasEnded = false;
  #awaitingNews: ((news: News) => void) | undefined;
  #awaitingUpdate: ((update: Update | undefined) => void) | undefined;

  constructor(options: Pick<ConnectionOptions, "modSet" | "hello" | "predicts" | "dial">) {
    this.#options = {
      ...options,
      onPush: (json) => this.#hear(JSON.parse(json)),
      onFault: (mod, { tick, lines }) => {
        const text = ["In this browser's own copy:", ...lines].join("\n");
        this.#lines.add({ kind: "warning", tick, mod, text });
      },
      onNews: (news) => this.#onNews(news),
    };
  }

  setRunning(isRunning: boolean): void {
    this.#pacer.setRunning(isRunning && !this.#hasEnded);
  }

  step(ticks: number): void {
    for (let done = 0; done < ticks; done++) this.#connection?.step();
    this.#sendIfDue();
  }

  input(input: LocalInput): void {
    this.#connection?.input(input);
  }

  /** Each later connection says hello in it too. */
  dress(look: Uint8Array): void {
    this.#options.hello = { ...this.#options.hello, look };
    this.#connection?.guest.send({ kind: "dress", look });
  }

  /** The first call connects. It gives nothing once the visit has ended. */
  nextUpdate(): Promise<Update | undefined> {
    this.#connection ??= new Connection(this.#options);
    return new Promise((resolve) => {
      this.#awaitingUpdate = resolve;
      this.#sendIfDue();
    });
  }

  nextNews(): Promise<News> {
    const unread = this.#unreadNews;
    this.#unreadNews = undefined;
    return new Promise((resolve) => {
      if (unread) resolve(unread);
      else this.#awaitingNews = resolve;
    });
  }

  async ask(request: RoomRequest): Promise<RoomReply> {
    const guest = this.#connection?.guest;
    const json = JSON.stringify(request);
    // The server would take a longer one for an attack, and drop the player.
    if (json.length > MAX_REQUEST_LENGTH) return TOO_LARGE;
    const reply = guest?.isPlaying ? await guest.request(json) : undefined;
    return reply === undefined ? NOT_CONNECTED : JSON.parse(reply);
  }

  leave(): void {
    this.#connection?.leave();
  }

  #hear(notice: RoomNotice): void {
    if (notice.kind === "lines") for (const line of notice.lines) this.#lines.add(line);
  }

  #onNews(news: News): void {
    if (this.#awaitingNews) this.#awaitingNews(news);
    else this.#unreadNews = news;
    this.#awaitingNews = undefined;
    if (!news.ending) return;
    this.#hasEnded = true;
    this.#pacer.setRunning(false);
    this.#sendIfDue();
  }

  #sendIfDue(): void {
    const send = this.#awaitingUpdate;
    if (!send || !this.#connection) return;
    const taken = this.#hasEnded ? undefined : this.#picture.take(this.#connection);
    if (!taken && !this.#hasEnded) return;
    this.#awaitingUpdate = undefined;
    send(taken && { ...taken, lines: this.#lines.take(taken.frame.tick) });
  }
}
