// The wardrobe's place in the page. The screen itself is fetched when it is first opened.
import type { Look } from "../../looks/look.ts";
import type { WorldContent } from "../../runtime/frames/frame.ts";
import type { Mode, Screen } from "../page/screens.ts";
import type { Feature, Shell } from "../page/shell.ts";
import { LOCAL_SLOT } from "../protocol.ts";
import { framedScreen } from "../ui/framed-screen.ts";
import { keepLook, recallLook } from "./own-look.ts";

const SCREEN = "wardrobe";

export interface Wearer {
  /** Of the world that they are in, or are invited to. */
  content(): WorldContent | Promise<WorldContent>;
  onChange(look: Look): void;
}

export class WardrobeDoor implements Screen {
  readonly element = framedScreen("wardrobe");
  readonly hidesWorld = true;
  look = recallLook();
  readonly #screens: Shell["screens"];
  readonly #wearer: Wearer;
  #cameFrom: Mode = "menu";
  #visit = new AbortController();

  constructor({ screens, menu }: Shell, wearer: Wearer) {
    this.#screens = screens;
    this.#wearer = wearer;
    screens.add(SCREEN, this);
    menu.addItem("Wardrobe", () => this.open());
  }

  /** From an invitation, there is no menu for a key to lead to. */
  get isModal(): boolean {
    return this.#cameFrom !== "menu";
  }

  async open(): Promise<void> {
    this.#cameFrom = this.#screens.mode;
    this.#screens.show(SCREEN);
    this.#visit = new AbortController();
    const { signal } = this.#visit;
    const [{ showWardrobe }, content] = await Promise.all([
      import("./wardrobe-screen.ts"),
      this.#wearer.content(),
    ]);
    await showWardrobe(this.element, {
      content,
      look: this.look,
      signal,
      onChange: (look) => {
        this.look = look;
        keepLook(look);
        this.#wearer.onChange(look);
      },
      onDone: () => this.#screens.show(this.#cameFrom),
    });
  }

  onHide(): void {
    this.#visit.abort();
    this.element.replaceChildren();
  }
}

/** For a world in this browser, where a look goes no further than the renderer. */
export function soloWardrobeFeature(shell: Shell): Feature {
  let content: WorldContent;
  const wear = (): void => {
    shell.renderer()?.sights.people.looks.set(LOCAL_SLOT, door.look);
  };
  const door = new WardrobeDoor(shell, { content: () => content, onChange: wear });
  return {
    elements: [door.element],
    onStart(started) {
      content = started.content;
    },
    onRedress(changed) {
      content = changed;
    },
    // Each world has a renderer of its own.
    onUpdate: wear,
  };
}
