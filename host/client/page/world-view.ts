import type { WorldContent } from "../frame.ts";
import type { Update } from "../protocol.ts";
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
  async show(content: WorldContent): Promise<void> {
    this.renderer?.dispose();
    this.renderer = undefined;
    const canvas = el("canvas", "");
    this.element.replaceChildren(canvas);
    const renderer = await WorldRenderer.create(canvas, content, this.#on);
    this.renderer = renderer;
    await this.#link.call("setRunning", true);
    await this.#pull(renderer);
    void this.#keepPulling(renderer);
  }

  async #keepPulling(renderer: WorldRenderer): Promise<void> {
    while (this.renderer === renderer) {
      if (document.hidden) await untilVisible();
      else await this.#pull(renderer);
    }
  }

  async #pull(renderer: WorldRenderer): Promise<void> {
    const update = await this.#link.call("nextUpdate");
    if (!update || this.renderer !== renderer) return;
    renderer.apply(update.frame, performance.now());
    this.#on.update(update);
  }
}
