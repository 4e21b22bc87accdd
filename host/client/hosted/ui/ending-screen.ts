// Why a guest cannot join or cannot stay, and what they can do about it.
import { button, el, fill, quoted } from "../../ui/dom.ts";
import { diagnosticNotices } from "../../ui/mods/review-summary.ts";
import { wordmark } from "../../ui/wordmark.ts";
import type { Ending } from "../protocol.ts";

/** The server's own sentence goes before the advice. Without a label there is no button, because trying again cannot help. */
type Wording = [heading: string, advice: string, retryLabel?: string];

const AGAIN = "Try again";
const UNSOUND =
  "None of its mods has run. Tell the host, or try again in case they have mended it.";
const BROKEN: Wording = ["The connection was ended", "This may be a fault in Modyard.", AGAIN];

const WORDINGS = new Map<string, Wording>(
  Object.entries({
    "no-secret": [
      "This link is not complete",
      "An invite link ends in #invite= and a long code. Ask for all of it.",
    ],
    "wrong-secret": ["The link does not work", ""],
    kicked: ["You have been kicked", ""],
    busy: ["The server is turning you away for now", "", AGAIN],
    unreachable: [
      "The server cannot be reached",
      "Check your connection, and ask the host whether the world is still running.",
      AGAIN,
    ],
    "no-socket": [
      "The world does not answer",
      "Its page loads, but its WebSocket does not connect. The server may have stopped, or a proxy may not be passing WebSockets on.",
      AGAIN,
    ],
    "wrong-protocol": ["The server runs another version of Modyard", "", "Load it again"],
    tampered: ["A package failed its checks", UNSOUND, AGAIN],
    unlocked: ["The mods are not those in the world's lock", UNSOUND, AGAIN],
    full: ["There is no room", "", AGAIN],
    replaced: ["One browser is one player", "", "Play here"],
    shutdown: ["The host has closed the world", "Your link works when it is back.", AGAIN],
    declined: ["You have not joined", "None of the world's mods has run.", "See the invitation"],
    left: ["Until next time", "Your link still works.", "Join again"],
  } satisfies Record<string, Wording>),
);

export class EndingScreen {
  readonly hidesWorld = true;
  readonly isModal = true;
  readonly #body = el("div", "ending-body");
  readonly element = el("section", "screen loading ending", wordmark(), this.#body);

  constructor() {
    this.#body.role = "alert";
  }

  onShow(): void {
    this.#body.querySelector("button")?.focus();
  }

  explain({ reason, message, diagnostics = [] }: Ending): void {
    const [heading, advice, retryLabel] = WORDINGS.get(reason) ?? BROKEN;
    fill(
      this.#body,
      el("h2", "", heading),
      message && el("p", "", quoted(message)),
      diagnostics.length > 0 && el("div", "causes", ...diagnosticNotices(diagnostics)),
      advice && el("p", "muted", advice),
      retryLabel && button("primary", () => location.reload(), retryLabel),
    );
  }
}
