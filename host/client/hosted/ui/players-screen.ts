// Who is here, the link that brings more, and what the owner may do about either.
import { linkTo } from "../../../net/invitation.ts";
import type { RosterEntry } from "../../../net/wire/server-messages.ts";
import type { Shell } from "../../page/shell.ts";
import { button, type Child, el, field, fill, quoted, setText, toggle } from "../../ui/dom.ts";
import { backButton, framedScreen, heading } from "../../ui/framed-screen.ts";
import { twoStepButton } from "../../ui/two-step-button.ts";
import type { Invited, News, RoomAnswer } from "../protocol.ts";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const ONLY_HERE =
  "This address works only on this computer. For friends elsewhere, run modyard serve with --host or --url, and use the link that it prints.";
const RENEWAL = "After that, the old link admits only those who are here now.";
const AGREEMENT = "Another player can hurt you only while you have both agreed.";

/** It is kept while its player stays, so that a new ping does not take the focus from its button. */
class PlayerRow {
  readonly element: HTMLElement;
  readonly #badges = el("span", "chips");
  readonly #ping = el("span", "ping muted");
  readonly #kick: HTMLElement;

  constructor(name: string, kick: () => void) {
    this.#kick = twoStepButton("Kick", "Really kick?", kick);
    const title = el("b", "", quoted(name));
    this.element = el("li", "player-row", title, this.#badges, this.#ping, this.#kick);
  }

  update({ slot, isOwner, isAway, isOptedIn, pingMs }: RosterEntry, viewer?: RosterEntry): void {
    fill(
      this.#badges,
      slot === viewer?.slot && el("span", "badge", "You"),
      isOwner && el("span", "badge level-2", "Owner"),
      isOptedIn && el("span", "badge error", "PvP"),
    );
    const ping = pingMs === undefined ? "" : `${pingMs} ms`;
    setText(this.#ping, isAway ? "away" : ping);
    this.#kick.hidden = isOwner || !viewer?.isOwner;
  }
}

export class PlayersScreen {
  readonly element: HTMLElement;
  readonly hidesWorld = true;
  readonly #link: Shell["link"];
  readonly #list = el("ul", "player-list");
  readonly #count = el("p", "muted");
  readonly #outcome = el("p", "");
  readonly #invite = field("text", "Invite link");
  readonly #copy = button("primary", () => this.#copyLink(), "Copy");
  readonly #renewal: HTMLElement;
  readonly #agreed: HTMLInputElement;
  readonly #pvp: HTMLElement;
  #rows = new Map<string, PlayerRow>();
  #maxPlayers = 0;
  #isOwner = false;

  constructor({ link, screens }: Shell) {
    this.#link = link;
    this.#invite.readOnly = true;
    this.#outcome.role = "status";
    const renew = async (): Promise<void> =>
      this.#showInvite(await link.call("invite", "renewInvite"));
    this.#renewal = el(
      "div",
      "",
      el("p", "", twoStepButton("Make a new link", "Really replace it?", renew)),
      el("p", "muted", RENEWAL),
    );
    const label = "Agree to player against player";
    this.#agreed = toggle(label, false, (isOn) => link.call("input", { kind: "opt-in", isOn }));
    this.#pvp = el(
      "div",
      "",
      el("h3", "", "PvP"),
      el("label", "setting", label, this.#agreed),
      el("p", "muted", AGREEMENT),
    );
    const back = backButton(() => screens.show("menu"));
    this.element = framedScreen(
      "players",
      heading("Players", back),
      this.#list,
      el("aside", "", ...this.#inviting(), this.#pvp),
      el("footer", "", this.#outcome, this.#count),
    );
  }

  /** `secret` is the one that the player came by. */
  setWorld({ isOwner, maxPlayers, pvp }: Invited, secret: string): void {
    this.#isOwner = isOwner;
    this.#maxPlayers = maxPlayers;
    this.#pvp.hidden = pvp !== "opt_in";
    if (!isOwner) this.#showInvite({ value: secret });
  }

  async onShow(): Promise<void> {
    this.#outcome.replaceChildren();
    this.#copy.focus();
    if (this.#isOwner) this.#showInvite(await this.#link.call("invite", "invite"));
  }

  show({ players, slot }: News): void {
    const viewer = players.find((one) => one.slot === slot);
    const earlier = this.#rows;
    this.#rows = new Map(
      players.map((player) => {
        const key = `${player.slot} ${player.name}`;
        const row = earlier.get(key) ?? new PlayerRow(player.name, () => this.#kick(player.slot));
        if (!earlier.delete(key)) this.#list.append(row.element);
        row.update(player, viewer);
        return [key, row];
      }),
    );
    for (const { element } of earlier.values()) element.remove();
    setText(this.#count, `${players.length} of ${this.#maxPlayers} players`);
    this.#renewal.hidden = !viewer?.isOwner;
    this.#agreed.checked = viewer?.isOptedIn ?? false;
  }

  #inviting(): Child[] {
    return [
      el("h2", "", "Invite a friend"),
      el("p", "invite-link", this.#invite, this.#copy),
      el("p", "muted", "Anyone who has this link can join."),
      LOOPBACK.test(location.hostname) && el("p", "notice", ONLY_HERE),
      this.#renewal,
    ];
  }

  #showInvite(answer: RoomAnswer<string>): void {
    if ("refusal" in answer) fill(this.#outcome, quoted(answer.refusal));
    else this.#invite.value = linkTo(location.origin, "invite", answer.value);
  }

  /** A plain-HTTP address has no `navigator.clipboard`. */
  #copyLink(): void {
    this.#invite.select();
    const isCopied = document.execCommand("copy");
    this.#outcome.textContent = isCopied
      ? "The link is copied."
      : "Copy the selected link yourself.";
  }

  async #kick(slot: number): Promise<void> {
    fill(this.#outcome, quoted(await this.#link.call("kick", slot)));
  }
}
