import { TICK_MS } from "../../../kernel/schedule/ticks.ts";
import { clamp } from "../../../kernel/space/clamp.ts";
import type { PlayerView } from "../../runtime/frames/frame.ts";
import type { SimulationLink } from "../page/simulation-link.ts";
import type { Refusal } from "../protocol.ts";
import type { WorldRenderer } from "../render/world-renderer.ts";
import { el, fill, quoted, whenChanged } from "../ui/dom.ts";
import { Captions } from "./captions.ts";
import type { OpenedReplay, ReplayMoment } from "./protocol.ts";
import { ReplayCamera } from "./replay-camera.ts";
import { Timeline } from "./timeline.ts";

/** Past this, a machine that cannot keep up plays more slowly. */
const MAX_OWED_TICKS = 60;

export interface Equipment {
  link: SimulationLink;
  renderer: WorldRenderer;
  picture: HTMLElement;
  onRefusal(refusal: Refusal): void;
}

function notice(kind: string, [headline, ...lines]: string[]): HTMLElement {
  const rest = lines.map((line) => el("p", "", quoted(line)));
  return el("div", `card notice ${kind}`, el("b", "", headline), ...rest);
}

/** One recording on show. The page's frames drive it, and it asks for one moment at a time. */
export class Screening {
  readonly elements: HTMLElement[];
  readonly #equipment: Equipment;
  readonly #timeline: Timeline;
  readonly #camera: ReplayCamera;
  readonly #captions: Captions;
  readonly #showDivergence: (divergence: ReplayMoment["divergence"]) => void;
  #tick: number;
  #soughtTick: number | undefined;
  #isPlaying = true;
  #isWaiting = false;
  #hasDiverged = false;
  #owedTicks = 0;
  #drawnMs = performance.now();
  #screenTick = 0;
  #players: PlayerView[] = [];

  constructor(opened: OpenedReplay, equipment: Equipment) {
    this.#equipment = equipment;
    this.#camera = new ReplayCamera(equipment.picture);
    this.#captions = new Captions(opened);
    this.#timeline = new Timeline(
      opened,
      { seek: (tick) => this.#seek(tick), togglePlaying: () => this.togglePlaying() },
      [this.#camera.button],
    );
    this.#tick = this.#timeline.startTick;
    this.#soughtTick = this.#tick;

    const headline = "This recording may not play exactly. Its keyframes still show what happened.";
    const changed = opened.changes.length > 0 && notice("", [headline, opened.changes.join("; ")]);
    const notices = el("div", "replay-notices", changed);
    notices.role = "status";
    this.#showDivergence = whenChanged((divergence) => {
      if (!divergence) return;
      fill(notices, changed, notice("error", divergence.lines));
      this.#timeline.markDivergence(divergence.tick);
      if (!this.#hasDiverged) this.#isPlaying = false;
      this.#hasDiverged = true;
    });
    this.elements = [notices, this.#captions.element, this.#timeline.element];
  }

  togglePlaying(): void {
    this.#isPlaying = !this.#isPlaying;
    if (this.#isPlaying && this.#tick === this.#timeline.endTick) this.#seek(0);
  }

  draw(nowMs: number): void {
    const elapsedTicks = Math.max(0, nowMs - this.#drawnMs) / TICK_MS;
    const owedTicks = this.#owedTicks + elapsedTicks * this.#timeline.speed;
    this.#drawnMs = nowMs;
    this.#owedTicks = this.#isPlaying ? Math.min(owedTicks, MAX_OWED_TICKS) : 0;
    if (!this.#isWaiting) void this.#moveOn();
    this.#timeline.show(this.#tick, this.#isPlaying, this.#soughtTick);
    this.#equipment.renderer.draw(nowMs, this.#camera.viewOf(this.#players));
  }

  #seek(tick: number): void {
    const { startTick, endTick } = this.#timeline;
    this.#soughtTick = clamp(tick, startTick, endTick);
    this.#timeline.show(this.#tick, this.#isPlaying, this.#soughtTick);
  }

  async #moveOn(): Promise<void> {
    const { link, onRefusal } = this.#equipment;
    const sought = this.#soughtTick;
    const ticks = Math.floor(this.#owedTicks);
    if (sought === undefined && ticks === 0) return;
    this.#owedTicks -= ticks;
    this.#isWaiting = true;
    const moment = await (sought === undefined
      ? link.call("advanceReplay", ticks)
      : link.call("seekReplay", sought));
    if ("refusal" in moment) return onRefusal(moment);
    this.#isWaiting = false;
    if (sought !== undefined) this.#owedTicks = 0;
    if (this.#soughtTick === sought) this.#soughtTick = undefined;
    this.#show(moment);
  }

  #show({ frame, divergence }: ReplayMoment): void {
    const nowMs = performance.now();
    this.#tick = frame.tick;
    this.#players = frame.players;
    if (frame.tick === this.#timeline.endTick && this.#soughtTick === undefined) {
      this.#isPlaying = false;
    }
    // The renderer expects ticks that follow the clock, whatever the speed and wherever the seek.
    this.#screenTick = Math.max(this.#screenTick + 1, Math.round(nowMs / TICK_MS));
    this.#equipment.renderer.apply({ ...frame, tick: this.#screenTick }, nowMs);
    this.#captions.show(frame.tick);
    this.#showDivergence(divergence);
  }
}
