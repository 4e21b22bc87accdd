import type { Panel, PanelWidget, Widget } from "../../../kernel/present/effects.ts";
import { button, el, meter, quoted, setText, whenChanged } from "./dom.ts";
import { scoreboardRows } from "./scoreboard.ts";

/** Updated in place, so that a button survives between a press and its release. */
interface WidgetView {
  kind: PanelWidget["kind"];
  element: HTMLElement;
  show(widget: PanelWidget): void;
}

function view<Kind extends PanelWidget["kind"]>(
  kind: Kind,
  element: HTMLElement,
  show: (widget: Extract<PanelWidget, { kind: Kind }>) => void,
): WidgetView {
  return { kind, element, show: whenChanged(show) as WidgetView["show"] };
}

interface Viewer {
  /** The local player's entity. */
  entity(): number | undefined;
  press(id: string): void;
}

function viewOf(kind: PanelWidget["kind"], viewer: Viewer): WidgetView {
  const label = quoted("");
  switch (kind) {
    case "text":
      return view(kind, el("p", "", label), ({ text }) => setText(label, text));
    case "table": {
      const table = el("table", "");
      const rowOf = (cells: string[]) =>
        el("tr", "", ...cells.map((cell) => el("td", "", quoted(cell))));
      return view(kind, table, ({ rows }) => table.replaceChildren(...rows.map(rowOf)));
    }
    case "scoreboard": {
      const table = el("table", "scoreboard");
      return view(kind, table, (board) =>
        table.replaceChildren(...scoreboardRows(board, viewer.entity())),
      );
    }
    case "bar": {
      const bar = meter(0);
      return view(kind, el("label", "", label, bar), (widget) => {
        setText(label, widget.label);
        bar.value = widget.fraction;
      });
    }
    case "dial": {
      const [figure, bar] = [quoted(""), meter(0)];
      return view(kind, el("label", "dial", figure, label, bar), (widget) => {
        setText(figure, widget.figure);
        setText(label, widget.label);
        bar.value = widget.fraction;
      });
    }
    case "task": {
      const task = el("p", "task", label);
      return view(kind, task, ({ text, state }) => {
        setText(label, text);
        task.dataset.state = state;
      });
    }
    case "button": {
      let id = "";
      return view(
        kind,
        button("", () => viewer.press(id), label),
        (widget) => {
          setText(label, widget.label);
          id = widget.id;
        },
      );
    }
  }
}

class PanelFrame {
  readonly element: HTMLElement;
  readonly #body = el("div", "mod-panel-body");
  readonly #views: WidgetView[] = [];
  readonly #viewer: Viewer;

  constructor(mod: string, title: string, viewer: Viewer) {
    // A title may be anything, "Modyard" included. The tag and the id are the host's.
    const header = el("header", "", el("span", "badge", "Mod"), el("code", "", mod), quoted(title));
    this.element = el("section", "mod-panel", header, this.#body);
    this.element.ariaLabel = `Mod ${mod}`;
    this.#viewer = viewer;
  }

  show(widgets: PanelWidget[]): void {
    for (const { element } of this.#views.splice(widgets.length)) element.remove();
    for (const [index, widget] of widgets.entries()) {
      const old = this.#views.at(index);
      const current = old?.kind === widget.kind ? old : viewOf(widget.kind, this.#viewer);
      if (!old) this.#body.append(current.element);
      else if (old !== current) old.element.replaceWith(current.element);
      this.#views[index] = current;
      current.show(widget);
    }
  }
}

function isInPanel(widget: Widget): widget is PanelWidget {
  return !["banner", "timer", "sign", "waypoint"].includes(widget.kind);
}

/** A column of frames, each with its mod's name. */
export class ModPanels {
  readonly element = el("div", "mod-panels");
  hasButtons = false;
  hasDial = false;
  readonly #frames = new Map<string, PanelFrame>();
  readonly #press: (mod: string, id: string) => void;
  #titles = new Map<string, string>();
  #player: number | undefined;

  constructor(press: (mod: string, id: string) => void) {
    this.#press = press;
  }

  /** For a new world. `titles` is by mod id. */
  setTitles(titles: Map<string, string>): void {
    this.#titles = titles;
    this.update([]);
  }

  update(all: Panel[], player?: number): void {
    this.#player = player;
    const panels = all
      .map(({ mod, widgets }) => ({ mod, widgets: widgets.filter(isInPanel) }))
      .filter(({ widgets }) => widgets.length > 0);
    for (const [mod, { element }] of this.#frames) {
      if (panels.some((panel) => panel.mod === mod)) continue;
      element.remove();
      this.#frames.delete(mod);
    }
    for (const { mod, widgets } of panels) this.#frameFor(mod).show(widgets);
    const kinds = panels.flatMap(({ widgets }) => widgets.map(({ kind }) => kind));
    this.hasButtons = kinds.includes("button");
    this.hasDial = kinds.includes("dial");
  }

  focusFirst(): void {
    this.element.querySelector("button")?.focus();
  }

  #frameFor(mod: string): PanelFrame {
    const known = this.#frames.get(mod);
    if (known) return known;
    const frame = new PanelFrame(mod, this.#titles.get(mod) ?? "", {
      entity: () => this.#player,
      press: (id) => this.#press(mod, id),
    });
    this.#frames.set(mod, frame);
    this.element.append(frame.element);
    return frame;
  }
}
