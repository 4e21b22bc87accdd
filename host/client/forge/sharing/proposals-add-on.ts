// The Propose button: one's own work, others' that waits for review, and what has been accepted.
import type { Acceptance } from "../../../forge/canon/protocol.ts";
import type { ForgeRequest, Person } from "../../../forge/protocol.ts";
import { button, type Child, el, fill, quoted, setText } from "../../ui/dom.ts";
import type { AddOn, Editor } from "../editor.ts";
import { ReviewPanel } from "./review-panel.ts";

const ABOUT =
  "Work that the owner accepts becomes part of the world, and is no longer its builder's. The owner can revert that later.";

function tallyOf({ put, modify, remove, ts }: Acceptance): string {
  const counts = Object.entries({ added: put, changed: modify, removed: remove });
  const deeds = counts.filter(([, count]) => count > 0).map(([deed, count]) => `${count} ${deed}`);
  const when = new Date(ts).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return `${deeds.join(", ")} · ${when}`;
}

function row(name: string, note: string, action: Child): HTMLElement {
  return el("li", "", el("div", "", el("b", "", quoted(name)), el("p", "muted", note)), action);
}

export function proposing(editor: Editor): AddOn {
  const waiting = el("ul", "proposals");
  const accepted = el("ul", "proposals");
  const content = el(
    "div",
    "stack",
    el("p", "muted", ABOUT),
    waiting,
    el("h3", "", "Accepted"),
    accepted,
  );
  const review = new ReviewPanel(editor, { decide, back: open });
  const opener = editor.addButton("Propose", open);
  let listed = "";

  async function decide(request: ForgeRequest, done: string): Promise<void> {
    const reply = await editor.ask(request);
    editor.say(reply.ok ? done : reply.reason, reply.ok ? "good" : "error");
    await editor.refresh();
    open();
  }

  function acceptedRow(one: Acceptance): HTMLElement {
    const request = { kind: "revert-accepted", proposal: one.proposal } as const;
    const revert = (): Promise<void> => decide(request, "Reverted. Its builder has it back.");
    const action = one.isReverted
      ? el("span", "muted", "Reverted")
      : editor.status.isOwner && button("", revert, "Revert");
    return row(one.author, tallyOf(one), action);
  }

  async function listAccepted(above: Element[] = [], before?: string): Promise<void> {
    const reply = await editor.ask({ kind: "accepted", before });
    if (!reply.ok) return fill(accepted, el("li", "error", quoted(reply.reason)));
    const rows = [...above, ...reply.acceptances.map(acceptedRow)];
    const older = (): Promise<void> => listAccepted(rows, reply.acceptances.at(-1)?.proposal);
    fill(
      accepted,
      ...rows,
      rows.length === 0 && el("li", "muted", "Nothing yet."),
      reply.hasMore && el("li", "", button("quiet", older, "Show older")),
    );
  }

  function listWaiting(others: Person[]): void {
    const { builder, isProposing } = editor.status;
    const note = isProposing ? "Waiting for the owner." : "Not proposed yet.";
    fill(
      waiting,
      builder === undefined
        ? el("li", "muted", "You have built nothing yet.")
        : row(
            "Your work",
            note,
            button("", () => review.show(builder), "Review mine"),
          ),
      ...others.map(({ name, builder: theirs = "" }) =>
        row(
          name,
          "Waiting for the owner.",
          button("", () => review.show(theirs, name), "Review"),
        ),
      ),
    );
  }

  function open(): void {
    editor.showPanel({ title: "Proposals", content });
    void listAccepted();
  }

  return {
    onFrame: () => review.view.draw(),
    onFeed({ status }) {
      const others = status.people.filter(({ isProposing }) => isProposing);
      const state = JSON.stringify([status.builder, status.isProposing, others]);
      if (state === listed) return;
      listed = state;
      listWaiting(others);
      setText(
        opener,
        status.isOwner && others.length > 0 ? `Proposals (${others.length})` : "Propose",
      );
      void listAccepted();
    },
  };
}
