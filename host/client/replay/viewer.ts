import type { Shell } from "../page/shell.ts";
import { SimulationLink } from "../page/simulation-link.ts";
import type { Refusal } from "../protocol.ts";
import { WorldRenderer } from "../render/world-renderer.ts";
import { button, el, fill, quoted } from "../ui/dom.ts";
import { Screening } from "./screening.ts";

const SCREEN = "replay";

export function refusalText({ refusal }: Refusal): string {
  const errors = refusal.filter(({ severity }) => severity === "error");
  return errors.map(({ file, message }) => `${file}: ${message}`).join("\n");
}

/** What one recording is using, until the viewer is closed or shows another. */
interface Showing {
  link: SimulationLink;
  renderer?: WorldRenderer;
  screening?: Screening;
}

/**
 * The screen that plays recordings. Each gets a worker of its own, so that nothing in a stranger's
 * file can harm the player's own world, which waits paused.
 */
export class Viewer {
  readonly element = el("section", "screen replay");
  readonly #shell: Shell;
  #showing: Showing | undefined;

  constructor(shell: Shell) {
    this.#shell = shell;
    shell.screens.add(SCREEN, { element: this.element, hidesWorld: true });
    addEventListener("keydown", (event) => {
      // On a button, the space bar presses that.
      const isTaken = event.target instanceof HTMLButtonElement;
      if (event.code === "Space" && !isTaken) this.#showing?.screening?.togglePlaying();
    });
  }

  async open(file: File): Promise<void> {
    const { link: game, screens } = this.#shell;
    this.#release();
    void game.call("setRunning", false);
    screens.show(SCREEN);
    const link = new SimulationLink({
      progress: () => {},
      failure: (message) => this.#fail(message),
    });
    const showing: Showing = { link };
    this.#showing = showing;
    requestAnimationFrame((nowMs) => this.#onFrame(showing, nowMs));

    const canvas = el("canvas", "");
    const picture = el("div", "world", canvas);
    const close = button("", () => screens.show("menu"), "Close");
    const heading = el("header", "", el("h2", "", quoted(file.name)), close);
    fill(this.element, picture, heading, el("p", "replay-opening muted", "Opening…"));
    const onRefusal = (refusal: Refusal): void => this.#fail(refusalText(refusal));
    const opened = await link.call("openReplay", file);
    if ("refusal" in opened) return onRefusal(opened);

    const renderer = await WorldRenderer.create(canvas, opened.content, {
      progress: () => {},
      problem: (text) => this.#shell.toasts.tell("warning", "Something could not be shown", text),
    });
    if (this.#showing !== showing) return renderer.dispose();
    renderer.sound.volume = this.#shell.menu.options.volume;
    showing.renderer = renderer;
    showing.screening = new Screening(opened, { link, renderer, picture, onRefusal });
    fill(this.element, picture, heading, ...showing.screening.elements);
  }

  #onFrame(showing: Showing, nowMs: number): void {
    if (this.#showing !== showing) return;
    if (this.#shell.screens.mode !== SCREEN) {
      this.#close();
      return;
    }
    requestAnimationFrame((nextMs) => this.#onFrame(showing, nextMs));
    showing.screening?.draw(nowMs);
  }

  #fail(text: string): void {
    this.#close();
    this.#shell.screens.show("menu");
    this.#shell.toasts.tell("fault", "The recording cannot be played", text);
  }

  #close(): void {
    this.#release();
    void this.#shell.link.call("setRunning", true);
  }

  #release(): void {
    this.#showing?.link.close();
    this.#showing?.renderer?.dispose();
    this.#showing = undefined;
    this.element.replaceChildren();
  }
}
