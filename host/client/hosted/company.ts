// How the players of a hosted world look, and what they are called.
import type { Feature, Shell } from "../page/shell.ts";
import type { Update } from "../protocol.ts";
import type { WorldRenderer } from "../render/world-renderer.ts";
import { WardrobeDoor } from "../wardrobe/wardrobe-door.ts";
import type { SeenLook } from "./protocol.ts";
import { NameTags } from "./ui/name-tags.ts";

export class Company implements Feature {
  readonly wardrobe: WardrobeDoor;
  readonly elements: HTMLElement[];
  readonly #shell: Shell;
  readonly #tags = new NameTags();
  #seen: SeenLook[] = [];
  #looks = new Map<number, SeenLook["look"]>();
  #own: number | undefined;

  constructor(shell: Shell) {
    const { link } = shell;
    this.#shell = shell;
    this.wardrobe = new WardrobeDoor(shell, {
      content: () => link.call("wardrobeContent"),
      onChange: (look) => link.call("dress", look),
    });
    this.elements = [this.wardrobe.element];
  }

  /** A look with a known hash keeps its object, so that its wearer is not dressed again. */
  show(looks: SeenLook[]): void {
    const known = new Map(this.#seen.map(({ hash, look }) => [hash, look]));
    this.#seen = looks.map((one) => ({ ...one, look: known.get(one.hash) ?? one.look }));
    this.#looks = new Map(this.#seen.map(({ slot, look }) => [slot, look]));
  }

  onUpdate({ self }: Update): void {
    this.#own = self?.entity;
    const people = this.#shell.renderer()?.sights.people;
    if (people) people.looks = this.#looks;
  }

  onDraw(renderer: WorldRenderer): void {
    this.#tags.follow(renderer, this.#own);
  }
}
