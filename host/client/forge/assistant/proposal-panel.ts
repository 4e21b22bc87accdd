// An assistant's proposal, which waits as ghosts until the player accepts or discards it.
import type { Group } from "../../../forge/protocol.ts";
import { button, el, quoted } from "../../ui/dom.ts";
import type { Editor } from "../editor.ts";
import { DifferenceView, differenceList } from "../view/difference-view.ts";
import { correctionTo, type Preview, previewOf } from "./preview.ts";
import type { AssistantAnswer, AssistantCall } from "./protocol.ts";

/** A click that was meant for the proposal before must not accept this one. */
const SETTLING_MS = 700;
const OUTDATED = "The build has changed, and so has what this would do. Read it again.";

/** What the assistant is told of its last proposal. */
export interface Standing {
  plan: string;
  state: "waiting" | "accepted" | "discarded" | "no longer possible";
  /** Once it is accepted, the real instance ids by the `#` ones. */
  made?: Record<string, string>;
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
    const preview = await previewOf(editor, group);
    if ("error" in preview) return preview;
    this.discard();
    const standing: Standing = { plan, state: "waiting" };
    this.#present(group, standing, preview);
    if (!editor.isOpen)
      editor.shell.toasts.tell("good", "An assistant has a proposal. Build to see it.", plan);
    return { value: { ...standing, changes: preview.changes, warnings: preview.warnings } };
  }

  #present(group: Group, standing: Standing, preview: Preview): void {
    const { differences, warnings } = preview;
    const accept = button("primary", () => this.#accept(group, standing, preview), "Accept");
    accept.disabled = true;
    const discard = button("", () => this.discard(), "Discard");
    this.standing = standing;
    this.#content = el(
      "div",
      "stack",
      el("p", "plan", quoted(standing.plan)),
      el(
        "p",
        "muted",
        "From ",
        quoted(group.agent || "an assistant"),
        ". Nothing has changed yet.",
      ),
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
      else if (this.standing === standing) this.#present(group, standing, correction);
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
