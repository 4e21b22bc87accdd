// The two ways to choose a tool: a row that is always there, and a ring that comes to the pointer.
import { MathUtils } from "three";
import { button, el, fill } from "../../ui/dom.ts";
import type { Drag, Spot, Tool } from "../editor.ts";
import { icon } from "./icon.ts";
import { keys } from "./keys.ts";

const RING_RADIUS_PX = 96;
/** From the ring's middle to the far side of a button. */
const RING_REACH_PX = 134;

export class ToolPicker {
  readonly dock = el("nav", "tool-dock card");
  readonly #ring = el("div", "tool-ring");
  /** Covers the page while the ring shows. */
  readonly backdrop = el("div", "ring-backdrop", this.#ring);
  readonly #choose: (tool: Tool) => void;
  #tools: Tool[] = [];

  constructor(choose: (tool: Tool) => void) {
    this.#choose = choose;
    this.dock.ariaLabel = "Tools";
    this.#ring.role = "menu";
    this.#ring.ariaLabel = "Tools";
    this.backdrop.hidden = true;
    this.backdrop.addEventListener("click", () => this.dismiss());
    this.backdrop.addEventListener("auxclick", () => this.dismiss());
  }

  setTools(tools: Tool[]): void {
    this.#tools = tools;
    fill(this.dock, ...tools.map((tool, index) => this.#button(tool, index)));
    fill(
      this.#ring,
      ...tools.map((tool, index) => {
        const item = this.#button(tool, index);
        const turnRad = (2 * Math.PI * index) / tools.length;
        item.role = "menuitem";
        item.style.left = `${RING_RADIUS_PX * Math.sin(turnRad)}px`;
        item.style.top = `${-RING_RADIUS_PX * Math.cos(turnRad)}px`;
        return item;
      }),
    );
  }

  mark(inHand: Tool): void {
    for (const [index, tool] of this.#tools.entries()) {
      this.dock.children[index].ariaPressed = String(tool === inHand);
      this.#ring.children[index].ariaCurrent = String(tool === inHand);
    }
  }

  /** A finger that is still down may slide to a tool and lift. */
  summon(start: Spot): Drag {
    const within = (at: number, size: number): string =>
      `${MathUtils.clamp(at, RING_REACH_PX, size - RING_REACH_PX)}px`;
    this.#ring.style.left = within(start.x, innerWidth);
    this.#ring.style.top = within(start.y, innerHeight);
    this.backdrop.hidden = false;
    // Near an edge the ring moves in, and a tool may come under a finger that has not chosen it.
    const first = this.#itemAt(start);
    let under: HTMLElement | undefined;
    return {
      move: (spot) => {
        const item = this.#itemAt(spot);
        under = item === first ? undefined : item;
        under?.focus();
      },
      end: () => under?.click(),
      cancel: () => this.dismiss(),
    };
  }

  /** True if the ring was showing. */
  dismiss(): boolean {
    const wasShowing = !this.backdrop.hidden;
    this.backdrop.hidden = true;
    return wasShowing;
  }

  #itemAt({ x, y }: Spot): HTMLElement | undefined {
    return document.elementFromPoint(x, y)?.closest<HTMLElement>(".tool-ring button") ?? undefined;
  }

  #button(tool: Tool, index: number): HTMLElement {
    return button(
      "tool",
      () => this.#choose(tool),
      icon(tool.icon),
      tool.label,
      keys(`${index + 1}`),
    );
  }
}
