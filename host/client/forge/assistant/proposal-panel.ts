// An assistant's proposal, of an edit or an input. It waits until the player accepts or discards it.
import type { AskOf, Group, ThingView } from "../../../forge/protocol.ts";
import { button, el, quoted } from "../../ui/dom.ts";
import type { Editor } from "../editor.ts";
import { thingTitle } from "../titles.ts";
import { DifferenceView, differenceList } from "../view/difference-view.ts";
import { correctionTo, type Preview, previewOf } from "./preview.ts";
import type { AssistantAnswer, AssistantCall } from "./protocol.ts";

/** A click that was meant for the proposal before must not accept this one. */
const SETTLING_MS = 700;
const OUTDATED = "The build has changed, and so has what this would do. Read it again.";
const NO_UNDO =
  "It acts as it would in play, and sets off whatever is wired to it. Undo cannot take that back.";

/** What the assistant is told of its last proposal. */
export interface Standing {
  plan: string;
  state: "waiting" | "accepted" | "discarded" | "no longer possible";
  /** Once it is accepted, the real instance ids by the `#` ones. */
  made?: Record<string, string>;
}

/** What the panel shows and does for one kind of proposal. */
interface Decision {
  details: HTMLElement[];
  onShow(): void;
  onAccept(): unknown;
}

export class ProposalPanel {
  standing: Standing | undefined;
  readonly view: DifferenceView;
  readonly #editor: Editor;
  /** While one waits. */
  #content: HTMLElement | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.view = new DifferenceView(editor, "assistant");
  }

  get isWaiting(): boolean {
    return this.#content !== undefined;
  }

  async offer({
    agent,
    args: { plan, ops },
  }: AssistantCall<"propose_ops">): Promise<AssistantAnswer> {
    const group: Group = { entries: ops, agent };
    const preview = await previewOf(this.#editor, group);
    if ("error" in preview) return preview;
    const standing = this.#begin(plan);
    this.#presentEdit(group, standing, preview);
    return { value: { ...standing, changes: preview.changes, warnings: preview.warnings } };
  }

  /** An input can do harm that no undo mends, by itself or through wires, so it waits too. */
  offerInput(agent: string, thing: ThingView, ask: AskOf<"fire">): AssistantAnswer {
    const editor = this.#editor;
    const carried = ask.value === undefined ? "" : ` with ${JSON.stringify(ask.value)}`;
    const standing = this.#begin(`Send ${ask.input}${carried} to the ${thingTitle(thing)}.`);
    this.#present(agent, standing, {
      details: [el("p", "warning", NO_UNDO)],
      onShow: () => editor.select([thing.iid]),
      onAccept: async () => {
        this.#putAway();
        const reply = await editor.ask({ kind: "fire", ...ask });
        standing.state = reply.ok ? "accepted" : "no longer possible";
        if (!reply.ok) editor.say(reply.reason, "error");
      },
    });
    return { value: { ...standing } };
  }

  /** In place of any that is waiting. */
  #begin(plan: string): Standing {
    const { isOpen, shell } = this.#editor;
    this.discard();
    if (!isOpen) shell.toasts.tell("good", "An assistant has a proposal. Build to see it.", plan);
    return { plan, state: "waiting" };
  }

  #presentEdit(group: Group, standing: Standing, preview: Preview): void {
    const { differences, warnings } = preview;
    this.view.show(differences);
    this.#present(group.agent, standing, {
      details: [
        ...warnings.map((text) => el("p", "warning", quoted(text))),
        differenceList(differences),
      ],
      onShow: () => this.view.frame(),
      onAccept: () => this.#accept(group, standing, preview),
    });
  }

  #present(agent: string | undefined, standing: Standing, decision: Decision): void {
    const accept = button("primary", decision.onAccept, "Accept");
    accept.disabled = true;
    const discard = button("", () => this.discard(), "Discard");
    const showMe = button("quiet", decision.onShow, "Show me");
    this.standing = standing;
    this.#content = el(
      "div",
      "stack",
      el("p", "plan", quoted(standing.plan)),
      el("p", "muted", "From ", quoted(agent || "an assistant"), ". Nothing has changed yet."),
      el("div", "decisions", accept, discard, showMe),
      ...decision.details,
    );
    setTimeout(() => accept.removeAttribute("disabled"), SETTLING_MS);
    if (this.#editor.isOpen) this.show();
  }

  show(): void {
    if (this.#content)
      this.#editor.showPanel({ title: "Assistant's proposal", content: this.#content });
  }

  discard(): void {
    if (this.standing && this.#content) this.standing.state = "discarded";
    this.#putAway();
  }

  async #accept(group: Group, standing: Standing, seen: Preview): Promise<void> {
    this.#putAway();
    const correction = await correctionTo(seen, this.#editor, group);
    if (correction) {
      const isPossible = !("error" in correction);
      if (!isPossible) standing.state = "no longer possible";
      else if (this.standing === standing) this.#presentEdit(group, standing, correction);
      this.#editor.say(isPossible ? OUTDATED : correction.error, isPossible ? "warning" : "error");
      return;
    }
    const outcome = await this.#editor.edit({ kind: "apply", ...group });
    standing.state = outcome ? "accepted" : "no longer possible";
    standing.made = outcome?.made;
    if (outcome) this.#editor.select(Object.values(outcome.made));
  }

  #putAway(): void {
    if (this.#content) this.#editor.hidePanel(this.#content);
    this.#content = undefined;
    this.view.show(undefined);
  }
}
