// The Assistant button. While its switch is on, the page answers `modyard mcp`.
import { JOIN_PATH } from "../../../net/invitation.ts";
import { el, setText, toggle } from "../../ui/dom.ts";
import { keepOption } from "../../ui/options.ts";
import type { AddOn, Editor } from "../editor.ts";
import { Answers } from "./answers.ts";
import { ProposalPanel } from "./proposal-panel.ts";
import { ANSWERS_PATH, CALLS_PATH, type RelayedCall } from "./protocol.ts";

const ABOUT =
  "An assistant of your own, on this computer, can see what you see, and propose edits or inputs to try. Nothing happens until you accept one.";

function listen(answers: Answers, onState: (text: string) => void): EventSource {
  const calls = new EventSource(CALLS_PATH);
  calls.addEventListener("open", () => onState("Listening."));
  calls.addEventListener("error", () => onState("The game's server cannot be reached."));
  calls.addEventListener("message", async ({ data }) => {
    const { id, call }: RelayedCall = JSON.parse(data);
    const body = JSON.stringify(await answers.to(call));
    // If the server has gone, the stream's own error says so.
    await fetch(ANSWERS_PATH + id, { method: "POST", body }).catch(() => {});
  });
  return calls;
}

export function assisting(editor: Editor): AddOn {
  // A hosted world's server is someone else's machine, which has no way to the player's assistant.
  if (location.pathname === JOIN_PATH) return {};
  const proposal = new ProposalPanel(editor);
  const answers = new Answers(editor, proposal);
  const state = el("p", "muted");
  let calls: EventSource | undefined;

  function follow(isOn: boolean): void {
    calls?.close();
    setText(state, "");
    if (isOn) calls = listen(answers, (text) => setText(state, text));
    else proposal.discard();
  }

  const allow = toggle("Let an assistant in", false, follow);
  keepOption("allowsAssistant", allow);
  follow(allow.checked);
  const content = el(
    "div",
    "stack",
    el("p", "", ABOUT),
    el("label", "allow-assistant", allow.ariaLabel ?? "", allow),
    state,
    el("p", "muted", "Give your assistant this command as an MCP server:"),
    el("pre", "", `modyard mcp --port ${location.port || 80}`),
  );
  editor.addButton("Assistant", () =>
    proposal.isWaiting ? proposal.show() : editor.showPanel({ title: "Assistant", content }),
  );
  return {
    onFeed(feed) {
      if (feed.isFresh) proposal.discard();
    },
    onOpen: () => proposal.show(),
    onFrame: () => proposal.view.draw(),
  };
}
