// The wardrobe's place in the page. The screen itself is fetched when it is first opened.
import type { Look } from "../../looks/look.ts";
import type { WorldContent } from "../../runtime/frames/frame.ts";
import { screenCode } from "../page/screen-code.ts";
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
  readonly #shell: Shell;
  readonly #wearer: Wearer;
  #cameFrom: Mode = "menu";
  #visit = new AbortController();

  constructor(shell: Shell, wearer: Wearer) {
    this.#shell = shell;
    this.#wearer = wearer;
    shell.screens.add(SCREEN, this);
    shell.menu.addItem("Wardrobe", () => this.open());
  }

  /** From an invitation, there is no menu for a key to lead to. */
  get isModal(): boolean {
    return this.#cameFrom !== "menu";
  }

  async open(): Promise<void> {
    const { screens } = this.#shell;
    this.#cameFrom = screens.mode;
    screens.show(SCREEN);
    this.#visit = new AbortController();
    const { signal } = this.#visit;
    const [code, content] = await Promise.all([
      screenCode(this.#shell, "The wardrobe", import("./wardrobe-screen.ts")),
      this.#wearer.content(),
    ]);
    if (!code) {
      if (!signal.aborted) screens.show(this.#cameFrom);
      return;
    }
    await code.showWardrobe(this.element, {
      content,
      look: this.look,
      signal,
      onChange: (look) => {
        this.look = look;
        keepLook(look);
        this.#wearer.onChange(look);
      },
      onDone: () => screens.show(this.#cameFrom),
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
