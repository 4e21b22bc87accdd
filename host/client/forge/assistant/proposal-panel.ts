// An assistant's proposal, which waits as ghosts until the player accepts or discards it.
import { differencesOf, layoutWith } from "../../../forge/differences.ts";
import type { Group, Problem } from "../../../forge/protocol.ts";
import { button, el, quoted } from "../../ui/dom.ts";
import type { Editor } from "../editor.ts";
import { DifferenceView, differenceList } from "../view/difference-view.ts";
import type { AssistantAnswer, AssistantCall } from "./protocol.ts";

/** A click that was meant for the proposal before must not accept this one. */
const SETTLING_MS = 700;

/** What the assistant is told of its last proposal. */
export interface Standing {
  plan: string;
  state: "waiting" | "accepted" | "discarded" | "no longer possible";
  /** Once it is accepted, the real instance ids by the `#` ones. */
  made?: Record<string, string>;
}

function messagesOf(problems: readonly Problem[]): string[] {
  return problems.map(({ message }) => message);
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
    const editor = this.#editor;
    const group: Group = { entries: ops, agent };
    const outcome = await editor.ask({ kind: "check", ...group });
    if (!outcome.ok)
      return { error: [...new Set([outcome.reason, ...messagesOf(outcome.problems)])].join("\n") };
    if (outcome.isPartial)
      return { error: "That changes more than can be shown at once. Propose it in parts." };
    const { things, joins } = editor;
    const iids = [...[...outcome.things, ...outcome.joins].map(({ iid }) => iid), ...outcome.gone];
    const differences = differencesOf(
      { things, joins },
      layoutWith({ things, joins }, outcome),
      iids,
      editor,
    );
    const warnings = messagesOf(outcome.warnings);

    const standing: Standing = { plan, state: "waiting" };
    const accept = button("primary", () => this.#accept(group, standing), "Accept");
    accept.disabled = true;
    const discard = button("", () => this.discard(), "Discard");
    this.discard();
    this.standing = standing;
    this.#content = el(
      "div",
      "stack",
      el("p", "plan", quoted(plan)),
      el("p", "muted", "From ", quoted(agent || "an assistant"), ". Nothing has changed yet."),
      el(
        "div",
        "decisions",
        accept,
        discard,
        button("quiet", () => this.view.frame(), "Show me"),
      ),
      ...warnings.map((text) => el("p", "warning", quoted(text))),
      differenceList(differences),
    );
    this.view.show(differences);
    setTimeout(() => accept.removeAttribute("disabled"), SETTLING_MS);
    if (editor.isOpen) this.show();
    else editor.shell.toasts.tell("good", "An assistant has a proposal. Build to see it.", plan);
    return { value: { ...standing, changes: differences.lines.map(({ text }) => text), warnings } };
  }

  show(): void {
    if (this.#content)
      this.#editor.showPanel({ title: "Assistant's proposal", content: this.#content });
  }

  discard(): void {
    if (this.standing && this.#content) this.standing.state = "discarded";
    this.#putAway();
  }

  async #accept(group: Group, standing: Standing): Promise<void> {
    this.#putAway();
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
