import { MAX_NAME_CHARACTERS, printableName } from "../../../../kernel/players/joining.ts";
import { button, type Child, el, field, fill, onEnter, quoted } from "../../ui/dom.ts";
import { framedScreen } from "../../ui/framed-screen.ts";
import type { Invited } from "../protocol.ts";
import { modTour } from "./mod-tour.ts";

function changeNotice({ changes = [] }: Invited): Child {
  if (changes.length === 0) return undefined;
  return el(
    "div",
    "notice changes",
    el("b", "", "Changed since you last accepted"),
    ...changes.map(quoted),
  );
}

/** The first thing that a guest sees. */
export class InvitationScreen {
  readonly element = framedScreen("invitation");
  readonly hidesWorld = true;
  readonly isModal = true;
  readonly #name = field("text", "Your name");
  readonly #wardrobe: HTMLButtonElement;

  constructor(openWardrobe: () => void) {
    this.#wardrobe = button("quiet", openWardrobe, "Wardrobe");
    this.#name.maxLength = MAX_NAME_CHARACTERS;
    this.#name.setAttribute("autocomplete", "nickname");
  }

  onShow(): void {
    this.#name.focus();
  }

  /** Gives the name that the player joins under, or nothing if they decline. */
  ask(world: Invited, lastName: string): Promise<string | undefined> {
    const input = this.#name;
    input.value = lastName;
    return new Promise((resolve) => {
      const accept = button(
        "primary",
        () => resolve(printableName(input.value)),
        "Accept and join",
      );
      const requireName = (): void => {
        accept.disabled = printableName(input.value) === "";
      };
      requireName();
      input.addEventListener("input", requireName);
      onEnter(input, () => accept.click());
      const role = world.isOwner ? "Your world" : "You are invited to";
      fill(
        this.element,
        el(
          "header",
          "",
          el("div", "", el("h3", "", role), el("h1", "", quoted(world.name))),
          el("p", "muted", `${world.players} of ${world.maxPlayers} players are here`),
        ),
        ...modTour(world, changeNotice(world)),
        el(
          "footer",
          "",
          el("p", "muted", "No mod's code runs until you accept."),
          el("label", "", "Your name", input),
          this.#wardrobe,
          button("quiet", () => resolve(undefined), "Decline"),
          accept,
        ),
      );
    });
  }
}
