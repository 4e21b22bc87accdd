import type { CDPSession, Page } from "playwright-core";

type Pixel = { x: number; y: number };

/**
 * Real touches. Each carries its own time, a sixtieth of a second after the last, so that no press
 * is long because the machine is busy.
 */
export class Fingers {
  #timestamp = 0;

  private constructor(readonly session: CDPSession) {}

  static async on(page: Page) {
    const session = await page.context().newCDPSession(page);
    await session.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 5 });
    return new Fingers(session);
  }

  down(...points: Pixel[]) {
    this.#timestamp = Math.max(this.#timestamp, Date.now() / 1000);
    return this.#send("touchStart", points);
  }

  move(...points: Pixel[]) {
    return this.#send("touchMove", points);
  }

  /** The next touch is that much later. */
  wait(seconds: number) {
    this.#timestamp += seconds;
  }

  up() {
    return this.#send("touchEnd", []);
  }

  async tap(point: Pixel) {
    await this.down(point);
    await this.up();
  }

  /** One path for each finger. */
  async drag(...paths: [from: Pixel, to: Pixel][]) {
    await this.down(...paths.map(([from]) => from));
    await this.move(...paths.map(([, to]) => to));
    await this.up();
  }

  #send(type, points: Pixel[]) {
    this.#timestamp += 1 / 60;
    const touchPoints = points.map(({ x, y }, id) => ({ x, y, id }));
    const touch = { type, touchPoints, timestamp: this.#timestamp };
    return this.session.send("Input.dispatchTouchEvent", touch);
  }
}
