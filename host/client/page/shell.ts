// What the page offers to a feature that adds its own panel, menu items or screen.
import type { WorldContent } from "../../runtime/frames/frame.ts";
import type { Choice, Refusal, Started, Update } from "../protocol.ts";
import type { WorldRenderer } from "../render/world-renderer.ts";
import type { DevConsole } from "../ui/console/dev-console.ts";
import type { Menu } from "../ui/menu.ts";
import type { Toasts } from "../ui/toasts.ts";
import type { Screens } from "./screens.ts";
import type { SimulationLink } from "./simulation-link.ts";

export interface Shell {
  readonly link: SimulationLink;
  readonly menu: Pick<Menu, "addItem" | "options">;
  readonly screens: Pick<Screens, "add" | "show" | "mode" | "isModal">;
  readonly toasts: Pick<Toasts, "tell">;
  readonly console: Pick<DevConsole, "offerOnly">;
  /** Each world has its own. */
  renderer(): WorldRenderer | undefined;
  /** Draws a picture now. */
  draw(): void;
  /** The mods of the world that is running. */
  choice(): Choice;
  /** Builds the scene of a world that the worker has started, and leaves the screen as it is. */
  enter(started: Started, choice: Choice): Promise<unknown>;
  /** Stops the game for good, and says why. */
  fail(message: string): void;
  /**
   * Shows the world that `start` has the worker start, behind the loading screen, and plays it.
   * After a refusal the old world runs on, and the screen that was showing comes back.
   */
  replaceWorld(
    start: () => Promise<Started | Refusal>,
    choice?: Choice,
  ): Promise<Refusal | undefined>;
  /** The running world's documents have changed, and these mods may now look or sound different. */
  redress(change: { choice: Choice; content: WorldContent; mods: string[] }): Promise<void>;
}

export interface Feature {
  /** In front of the menu and of mods' panels, and behind the toasts. */
  elements?: HTMLElement[];
  /** For the first world, and each that replaces it. */
  onStart?(started: Started): void;
  /** Its documents have changed while it runs. */
  onRedress?(content: WorldContent): void;
  /** The running world's mods are now these. */
  onChoice?(choice: Choice): void;
  onUpdate?(update: Update): void;
  /** After each picture of the world. */
  onDraw?(renderer: WorldRenderer): void;
}

/** Where the world runs: in this browser alone, or on someone's server. */
export interface Venue {
  features: Feature[];
  /** Called once, with the loading screen showing. */
  open(): Promise<void>;
}
