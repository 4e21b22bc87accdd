// One builder's layer, as a difference from the world without it.
import type { Review } from "../../../forge/canon/protocol.ts";
import { type Differences, differencesOf, layoutWith } from "../../../forge/differences.ts";
import type { ForgeRequest } from "../../../forge/protocol.ts";
import { button, type Child, el, quoted } from "../../ui/dom.ts";
import type { Editor } from "../editor.ts";
import { DifferenceView, differenceList } from "../view/difference-view.ts";

export interface ReviewActions {
  /** Sends a request, and says `done` or why not. */
  decide(request: ForgeRequest, done: string): void;
  back(): void;
}

const PARTIAL = "It changes more of the world than can be listed here.";

function differencesIn(editor: Editor, builder: string, review: Review): Differences {
  const { things, joins } = editor;
  const made = [...things.values(), ...joins.values()].filter(({ owner }) => owner === builder);
  const gone = made.map(({ iid }) => iid);
  const changed = [...review.things, ...review.joins].map(({ iid }) => iid);
  const before = layoutWith({ things, joins }, { ...review, gone });
  return differencesOf(before, { things, joins }, [...changed, ...gone], editor);
}

export class ReviewPanel {
  readonly view: DifferenceView;
  readonly #editor: Editor;
  readonly #actions: ReviewActions;

  constructor(editor: Editor, actions: ReviewActions) {
    this.#editor = editor;
    this.#actions = actions;
    this.view = new DifferenceView(editor, "review");
  }

  /** `name` is given for someone else's. */
  async show(builder: string, name?: string): Promise<void> {
    const editor = this.#editor;
    // In this order, so that the hash is never of something newer than what is shown.
    const review = await editor.ask({ kind: "review", builder });
    await editor.refresh();
    if (!review.ok) return editor.say(review.reason, "error");
    const differences = differencesIn(editor, builder, review);
    const content = el(
      "div",
      "stack",
      el("div", "decisions", ...this.#buttons(builder, review, name === undefined)),
      review.hasMore && el("p", "warning", PARTIAL),
      differenceList(differences),
    );
    const title =
      name === undefined ? "Your changes" : el("span", "", "Proposed by ", quoted(name));
    editor.showPanel({ title, content, onClose: () => this.view.show(undefined) });
    this.view.show(differences);
    this.view.frame();
  }

  #buttons(builder: string, { hash }: Review, isOwn: boolean): Child[] {
    const { isOwner, isProposing = false } = this.#editor.status;
    const { decide, back } = this.#actions;
    const choice = (
      className: string,
      label: string,
      request: ForgeRequest,
      done: string,
    ): HTMLElement => button(className, () => decide(request, done), label);
    return [
      isOwner &&
        choice(
          "primary",
          isOwn ? "Make it part of the world" : "Accept",
          { kind: "accept", builder, hash },
          "It is now part of the world.",
        ),
      isOwner && !isOwn && choice("", "Decline", { kind: "decline", builder }, "Declined."),
      !isOwner &&
        isOwn &&
        !isProposing &&
        choice(
          "primary",
          "Send to the owner",
          { kind: "propose", isProposing: true },
          "The owner can now review it.",
        ),
      isOwn &&
        isProposing &&
        choice("", "Withdraw", { kind: "propose", isProposing: false }, "Withdrawn."),
      button("quiet", back, "Back"),
    ];
  }
}
