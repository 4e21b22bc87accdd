// What the owner's terminal says of players and mods. No secret or token comes near it.
import type { ConsoleLine } from "../../runtime/console/protocol.ts";
import type { News } from "../../server/attendance.ts";
import type { Member } from "../../server/members.ts";

const HAPPENINGS: Partial<Record<News, string>> = {
  joined: "joined",
  returned: "is back",
  disconnected: "has disconnected",
  left: "has left",
  kicked: "was kicked",
  malformed: "was dropped for a message that made no sense",
  flooding: "was dropped for sending too much",
  silent: "was dropped after a long silence",
  "too-slow": "was dropped for not keeping up",
  failure: "was dropped over a fault in the server",
};

/** The quotes keep a name from passing for the rest of the line. */
export function labelOf({ slot, name }: Member): string {
  return `#${slot + 1} ${JSON.stringify(name)}`;
}

export function newsLines(member: Member, news: News): string[] {
  return HAPPENINGS[news] ? [`${labelOf(member)} ${HAPPENINGS[news]}.`] : [];
}

/** Each starts with its mod, so that none can pass for the server's own. */
export function modLines({ kind, tick, mod, text }: ConsoleLine): string[] {
  const lines = kind === "fault" ? text.split("\n") : [text];
  return lines.map((line) => `[${tick}] ${mod && `${mod}: `}${line}`);
}
