import type { Started, Update } from "../protocol.ts";
import { WorldRenderer } from "../render/world-renderer.ts";
import { el } from "../ui/dom.ts";
import type { SimulationLink } from "./simulation-link.ts";

export interface ViewListener {
  progress(fraction: number): void;
  problem(text: string): void;
  update(update: Update): void;
}

function untilVisible(): Promise<unknown> {
  return new Promise((resolve) =>
    document.addEventListener("visibilitychange", resolve, { once: true }),
  );
}

/** The canvas, and the flow of one world's frames onto it. */
export class WorldView {
  readonly element = el("div", "world");
  renderer: WorldRenderer | undefined;
  readonly #link: SimulationLink;
  readonly #on: ViewListener;

  constructor(link: SimulationLink, on: ViewListener) {
    this.#link = link;
    this.#on = on;
  }

  /** Runs the world that was last started, and returns once its first frame has come. */
  async show({ serial, content }: Started): Promise<void> {
    this.close();
    const canvas = el("canvas", "");
    this.element.replaceChildren(canvas);
    this.renderer = await WorldRenderer.create(canvas, content, this.#on);
    await this.#link.call("setRunning", true);
    await this.#pull(serial);
    void this.#keepPulling(serial);
  }

  /** Frees the graphics card, and stops every sound. */
  close(): void {
    this.renderer?.dispose();
    this.renderer = undefined;
  }

  async #keepPulling(serial: number): Promise<void> {
    while (await this.#pull(serial)) if (document.hidden) await untilVisible();
  }

  /** False once that world has been replaced. */
  async #pull(serial: number): Promise<boolean> {
    const update = await this.#link.call("nextUpdate", serial);
    if (!update) return false;
    this.renderer?.apply(update.frame, performance.now());
    this.#on.update(update);
    return true;
  }
}
