// The world's gamemodes, to start, stop, sit out and join.

import type { GamemodeListing } from "../../runtime/console/protocol.ts";
import type { Feature, Shell } from "../page/shell.ts";
import { button, el, fill, quoted } from "./dom.ts";
import { backButton, framedScreen, heading } from "./framed-screen.ts";

const SCREEN = "gamemodes";
const TITLE = "Gamemodes";
const NOTE = "One is played at a time. When it stops, all that it made goes, except its records.";
const NONE = "This world has no gamemodes.";
const REMEDY = "Switch one on under Mods.";

function actionsFor(
  { id, state }: GamemodeListing,
  { link, screens }: Shell,
  mayRun: boolean,
): HTMLElement[] {
  const act = (look: string, label: string, send: () => Promise<unknown>): HTMLElement => {
    const press = (): void => {
      void send();
      screens.show("playing");
    };
    return button(look, press, label);
  };
  const start = () => link.call("setGamemode", id);
  const takePart = (isOn: boolean) => () => link.call("input", { kind: "take-part", isOn });
  if (state === "suspended") return [el("span", "badge error", "Suspended")];
  if (state === "stopped") {
    return [
      mayRun ? act("primary", "Start", start) : el("span", "muted", "The owner can start it"),
    ];
  }
  const part =
    state === "playing" ? act("", "Sit out", takePart(false)) : act("", "Join", takePart(true));
  if (!mayRun) return [part];
  return [
    part,
    act("", "Start again", start),
    act("primary", "Stop", () => link.call("setGamemode", null)),
  ];
}

function cardOf(listing: GamemodeListing, shell: Shell, mayRun: boolean): HTMLElement {
  const { id, title, description, state } = listing;
  const isPlayed = state === "playing" || state === "sitting-out";
  const badge = isPlayed && el("span", "badge", "Being played");
  const card = el(
    "li",
    "card",
    el(
      "div",
      "",
      el("h2", "", quoted(title), el("code", "", id), badge),
      description && el("p", "muted", quoted(description)),
    ),
    ...actionsFor(listing, shell, mayRun),
  );
  card.ariaLabel = `Gamemode ${id}`;
  return card;
}

/** In a hosted world, `isOwner` says whether the player may start and stop them. */
export function gamemodesFeature(shell: Shell, isOwner?: () => boolean): Feature {
  const { link, menu, screens } = shell;
  const list = el("ul", "gamemode-list");
  const back = backButton(() => screens.show("menu"));
  const onShow = async (): Promise<void> => {
    list.replaceChildren();
    const cards = (await link.call("gamemodes")).map((listing) =>
      cardOf(listing, shell, isOwner?.() ?? true),
    );
    fill(
      list,
      ...cards,
      cards.length === 0 && el("li", "muted", isOwner ? NONE : `${NONE} ${REMEDY}`),
    );
    (list.querySelector("button") ?? back).focus();
  };
  const element = framedScreen(
    "gamemodes",
    heading(TITLE, back),
    list,
    el("footer", "", el("p", "muted", NOTE)),
  );
  screens.add(SCREEN, { element, hidesWorld: true, onShow });
  menu.addItem(TITLE, () => screens.show(SCREEN));
  return { elements: [element] };
}
