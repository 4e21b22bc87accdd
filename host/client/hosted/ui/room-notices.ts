import type { RosterEntry } from "../../../net/wire/server-messages.ts";
import { el, quoted, setText } from "../../ui/dom.ts";
import type { Connection, News } from "../protocol.ts";

const MAX_LINES = 5;
const TROUBLES: Partial<Record<Connection, string>> = {
  stalled: "Waiting for the server…",
  lost: "The connection was lost. Reconnecting…",
};

type Passing = [name: string, deed: string];

/** Who has come and gone between two rosters. A slot may have passed to someone else. */
export function passingsOf(
  before: readonly RosterEntry[],
  after: readonly RosterEntry[],
): Passing[] {
  const among = (roster: readonly RosterEntry[], { slot, name }: RosterEntry) =>
    roster.find((other) => other.slot === slot && other.name === name);
  const gone = before.filter((one) => !among(after, one));
  const changed = after.flatMap((now): Passing[] => {
    const was = among(before, now);
    if (!was) return [[now.name, "has joined"]];
    if (was.isAway === now.isAway) return [];
    return [[now.name, now.isAway ? "is away" : "is back"]];
  });
  return [...gone.map(({ name }): Passing => [name, "has left"]), ...changed];
}

/** Over the world: trouble with the connection, and who has joined or left. */
export class RoomNotices {
  readonly #trouble = el("p", "connection-trouble card");
  readonly #lines = el("ul", "passings");
  readonly elements = [this.#trouble, this.#lines];
  #others: readonly RosterEntry[] | undefined;

  constructor() {
    this.#trouble.role = "alert";
    this.#trouble.hidden = true;
    this.#lines.role = "log";
  }

  show({ connection, slot, players, ending }: News): void {
    const trouble = ending ? undefined : TROUBLES[connection];
    this.#trouble.hidden = trouble === undefined;
    setText(this.#trouble, trouble ?? "");
    if (players.length === 0) return;
    const others = players.filter((one) => one.slot !== slot);
    for (const [name, deed] of passingsOf(this.#others ?? others, others)) {
      const line = el("li", "", quoted(name), ` ${deed}`);
      line.addEventListener("animationend", () => line.remove());
      this.#lines.append(line);
      if (this.#lines.children.length > MAX_LINES) this.#lines.firstElementChild?.remove();
    }
    this.#others = others;
  }
}
