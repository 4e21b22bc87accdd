// Real browsers in a real room, over real sockets. Only the test moves their clocks, in step.
import type { Browser } from "playwright-core";
import { expect } from "vitest";
import { linkTo } from "../../host/net/invitation.ts";
import type { Room } from "../../host/server/room.ts";
import { Playtest } from "./playtest.ts";
import { tapWorker } from "./tap.ts";

/** The server and the guests take turns of this many ticks, which is a tenth of a second's lag. */
const TURN_TICKS = 6;

export class Lockstep {
  /** Those whose clocks run. */
  readonly guests = new Set<GuestPlaytest>();

  constructor(readonly room: Room) {}

  async run(ticks: number) {
    for (let left = ticks; left > 0; left -= TURN_TICKS) {
      const count = Math.min(left, TURN_TICKS);
      for (let done = 0; done < count; done++) this.room.tick();
      for (const guest of this.guests) await guest.takeTurn(count);
    }
  }

  /** Throws if it does not come to hold within so many ticks. */
  async runUntil(condition: () => unknown, maxTicks = 600) {
    for (let ticks = 0; !(await condition()); ticks += TURN_TICKS) {
      if (ticks >= maxTicks) throw new Error(`After ${ticks} ticks, still not: ${condition}`);
      await this.run(TURN_TICKS);
    }
  }
}

export class GuestPlaytest extends Playtest {
  lockstep!: Lockstep;
  /** The packages that it has asked the server for, since this was last emptied. */
  readonly downloads: string[] = [];

  /** A browser of their own, with nothing stored, which has not gone anywhere yet. */
  static async arrive(
    browser: Browser,
    lockstep: Lockstep,
    address: string,
    viewport = { width: 640, height: 360 },
  ) {
    const server = { url: address, close: async () => {} };
    const guest = new GuestPlaytest(await browser.newPage({ viewport }), undefined, server);
    guest.lockstep = lockstep;
    guest.page.context().on("request", (request) => {
      if (request.url().endsWith(".zip")) guest.downloads.push(request.url());
    });
    await guest.page.addInitScript(tapWorker, true);
    return guest;
  }

  /** Returns at the invitation, or at the reason why there is none. */
  async follow(role: "invite" | "owner", secret: string) {
    await this.page.goto("about:blank");
    await this.page.goto(linkTo(this.server.url, role, secret));
    await this.loaded();
  }

  async accept(name: string) {
    await this.page.getByLabel("Your name").first().fill(name);
    await this.button("Accept and join").click();
    await this.admitted();
  }

  /** No time passes in the world until the server has let them in. Returns at the menu. */
  async admitted() {
    await this.connected();
    this.lockstep.guests.add(this);
    await this.lockstep.run(30);
    await this.loaded();
    await this.page.evaluate(() => {
      tap.frameGapMs = Infinity;
    });
  }

  connected(connection = "playing") {
    return expect.poll(() => this.page.evaluate(() => tap.news?.connection)).toBe(connection);
  }

  /** Waits for the screen that ends a visit, and gives what it says. */
  async ending() {
    this.lockstep.guests.delete(this);
    await this.page.locator(".ending-body h2").waitFor();
    return this.page.locator(".ending-body").innerText();
  }

  /** A socket keeps order, so once a request is answered each end has all that the other sent. */
  takeTurn(ticks: number) {
    return this.page.evaluate(async (count) => {
      await callWorker("gamemodes");
      await callWorker("step", count);
      await callWorker("gamemodes");
    }, ticks);
  }

  override run(ticks: number) {
    return this.lockstep.run(ticks);
  }

  /** As this browser draws them. */
  sees(name: string) {
    return this.page.evaluate((wanted) => tap.players.find((one) => one.name === wanted), name);
  }
}
