import { button, el, fill, quoted } from "../ui/dom.ts";
import type { Problem } from "./messages.ts";

function excerptOf({ line, column, text }: NonNullable<Problem["excerpt"]>): HTMLElement {
  const before = text.slice(0, (column ?? 1) - 1);
  const [marked] = /^(\w+|.?)/u.exec(column ? text.slice(before.length) : "") as RegExpExecArray;
  const after = text.slice(before.length + marked.length);
  const code = el("code", "", quoted(before), el("mark", "", quoted(marked)), quoted(after));
  return el("pre", "excerpt", el("span", "muted", String(line)), code);
}

/** Says why the latest save is not running. Play goes on behind it. */
export class ProblemPanel {
  readonly element = el("section", "build-problems card");
  #shown = "[]";

  constructor() {
    this.element.role = "alert";
    this.element.hidden = true;
  }

  show(mod: string, problems: Problem[]): void {
    // The same problems again leave a dismissed panel as it is.
    if (JSON.stringify(problems) === this.#shown) return;
    this.#shown = JSON.stringify(problems);
    const dismiss = (): void => {
      this.element.hidden = true;
    };
    const items = problems.map(({ lines, excerpt }) =>
      el(
        "li",
        "",
        ...lines.map((line) => el("p", "", quoted(line))),
        excerpt && excerptOf(excerpt),
      ),
    );
    fill(
      this.element,
      el(
        "header",
        "",
        el("h4", "", el("code", "", mod), " was not reloaded"),
        el("span", "muted", "The earlier build is still running."),
        button("", dismiss, "Hide"),
      ),
      el("ul", "", ...items),
    );
    this.element.hidden = problems.length === 0;
  }
}
