// A world on someone's server: the invitation, the stay, and its end.
import { forgeFeature } from "../forge/forge-feature.ts";
import "../style/hosted.css";
import type { Feature, Shell, Venue } from "../page/shell.ts";
import { el, fill } from "../ui/dom.ts";
import { backButton, framedScreen, heading } from "../ui/framed-screen.ts";
import { gamemodesFeature } from "../ui/gamemodes-screen.ts";
import { subtitlesFeature } from "../ui/subtitles.ts";
import { Company } from "./company.ts";
import { GuestRecord } from "./guest-record.ts";
import type { Ending, Invited } from "./protocol.ts";
import { EndingScreen } from "./ui/ending-screen.ts";
import { InvitationScreen } from "./ui/invitation-screen.ts";
import { modTour } from "./ui/mod-tour.ts";
import { PlayersScreen } from "./ui/players-screen.ts";
import { RoomNotices } from "./ui/room-notices.ts";

const GUESTS_COMMANDS = ["gamemode", "clear", "help"];
const OWNERS_COMMANDS = ["list", "fire", ...GUESTS_COMMANDS];
/** The page is loaded again, which shows the new invitation and what has changed. */
const OUTDATED = ["mods-changed", "wrong-lock"];

export class HostedVenue implements Venue {
  readonly features: Feature[];
  readonly #shell: Shell;
  readonly #record = new GuestRecord();
  readonly #invitation = new InvitationScreen(() => this.#company.wardrobe.open());
  readonly #ending = new EndingScreen();
  readonly #notices = new RoomNotices();
  readonly #mods = framedScreen("mods");
  readonly #players: PlayersScreen;
  readonly #company: Company;
  #isOwner = false;

  constructor(shell: Shell) {
    const { menu, screens } = shell;
    this.#shell = shell;
    this.#players = new PlayersScreen(shell);
    const own = {
      mods: { element: this.#mods, hidesWorld: true },
      players: this.#players,
      invitation: this.#invitation,
      ending: this.#ending,
    };
    for (const [name, screen] of Object.entries(own)) screens.add(name, screen);
    menu.addItem("Players", () => screens.show("players"));
    this.#company = new Company(shell);
    this.features = [
      this.#company,
      forgeFeature(shell),
      gamemodesFeature(shell, () => this.#isOwner),
      subtitlesFeature(),
      {
        elements: [...Object.values(own).map(({ element }) => element), ...this.#notices.elements],
      },
    ];
    menu.addItem("Leave", () => shell.link.call("leave"));
    // A browser loads nothing when another link to this server is pasted over the address.
    addEventListener("hashchange", () => location.reload());
  }

  async open(): Promise<void> {
    const { link, screens } = this.#shell;
    const record = this.#record;
    const { credentials } = record;
    if (!credentials) return this.#end({ reason: "no-secret" });
    await link.call("becomeGuest");
    const world = await link.call("readInvitation", credentials, record.accepted);
    if ("reason" in world) return this.#end(world);
    document.title = `${world.name} · Modyard`;

    const isReturning = record.hasJoined && world.changes?.length === 0;
    const name = isReturning ? record.name : await this.#ask(world);
    if (name === undefined) return this.#end({ reason: "declined" });
    record.join(name, { name: world.name, lock: world.lock });
    screens.show("loading");
    this.#furnish(world, credentials.secret);
    const started = await link.call("accept", name, this.#company.wardrobe.look);
    void this.#followNews();
    await this.#shell.enter(started, new Map());
    if (screens.mode === "loading") screens.show("menu");
  }

  #ask(world: Invited): Promise<string | undefined> {
    this.#record.leave();
    const answer = this.#invitation.ask(world, this.#record.name);
    this.#shell.screens.show("invitation");
    return answer;
  }

  #furnish(world: Invited, secret: string): void {
    const { screens, console } = this.#shell;
    this.#isOwner = world.isOwner;
    this.#players.setWorld(world, secret);
    console.offerOnly(world.isOwner ? OWNERS_COMMANDS : GUESTS_COMMANDS);
    const back = backButton(() => screens.show("menu"));
    fill(
      this.#mods,
      heading("Mods", back),
      ...modTour(world),
      el(
        "footer",
        "",
        el("p", "muted", "The host chooses them. If they change, you are asked again."),
      ),
    );
  }

  async #followNews(): Promise<void> {
    for (;;) {
      const news = await this.#shell.link.call("nextNews");
      this.#notices.show(news);
      this.#players.show(news);
      this.#company.show(news.looks);
      if (news.ending) return this.#end(news.ending);
    }
  }

  #end(ending: Ending): void {
    const isOutdated = OUTDATED.includes(ending.reason);
    if (isOutdated || ending.reason === "left") this.#record.leave();
    this.#ending.explain(ending);
    this.#shell.screens.show("ending");
    if (isOutdated) location.reload();
  }
}
