import type { HelpLine } from "../../../kernel/players/views.ts";
import type { Update } from "../protocol.ts";
import { el, fill, meter, quoted, setText, whenChanged } from "./dom.ts";
import { type BindingName, controlRow, keycaps } from "./keycaps.ts";

const ON_FOOT: BindingName[] = ["move", "jump", "sprint"];
const ALWAYS: BindingName[] = ["build", "camera", "mods", "usage", "menu"];
const KPH_PER_MPS = 3.6;

interface Situation {
  /** What the seat or the tool calls its actions. */
  help: HelpLine[];
  isSeated: boolean;
  hasButtons: boolean;
}

/** What is over the world during play: the crosshair, the prompt and the controls that apply. */
export class Hud {
  readonly #crosshair = el("div", "crosshair");
  readonly #prompt = el("p", "prompt");
  readonly #help = el("ul", "controls help");
  readonly #health = meter(1);
  readonly #speed = el("b", "");
  readonly #speedometer = el("p", "speedometer", this.#speed, "km/h");
  readonly #hint = el("p", "mouse-hint keyboard");
  readonly element = el(
    "div",
    "hud",
    this.#crosshair,
    this.#prompt,
    this.#help,
    el("div", "gauges", this.#speedometer, this.#health),
    el("ul", "controls shortcuts", ...ALWAYS.map((name) => controlRow(name))),
    this.#hint,
  );

  readonly #showPrompt = whenChanged((prompt: string | undefined) => {
    this.#crosshair.classList.toggle("usable", prompt !== undefined);
    this.#prompt.hidden = prompt === undefined;
    fill(this.#prompt, keycaps("use"), quoted(prompt ?? ""));
  });

  readonly #showHelp = whenChanged(({ help, isSeated, hasButtons }: Situation) => {
    const labelled = new Set<string>(help.map(({ action }) => action));
    const usual: BindingName[] = isSeated ? [] : ON_FOOT;
    fill(
      this.#help,
      ...usual.filter((name) => !labelled.has(name)).map((name) => controlRow(name)),
      ...help.map(({ action, label }) => controlRow(action, quoted(label))),
      hasButtons && controlRow("cursor"),
    );
  });

  constructor() {
    this.#health.ariaLabel = "Health";
    this.#hint.textContent = "Click to look around with the mouse";
    document.addEventListener("pointerlockchange", () => {
      this.#hint.hidden = document.pointerLockElement !== null;
    });
  }

  update(
    self: Update["self"],
    { hasButtons, hasDial }: { hasButtons: boolean; hasDial: boolean },
  ): void {
    if (!self) return;
    const isSeated = self.seat !== undefined;
    // The way out of a seat is listed with the controls, so that it does not hang over the view.
    const exit = isSeated && self.prompt ? [{ action: "use" as const, label: self.prompt }] : [];
    this.#showPrompt(isSeated ? undefined : self.prompt);
    this.#showHelp({ help: [...self.help, ...exit], isSeated, hasButtons });
    this.#crosshair.hidden = isSeated && self.holding === undefined;
    this.#health.hidden = self.healthFraction >= 1;
    this.#health.value = self.healthFraction;
    // A mod's own dial may be in other units, and two speeds would confuse.
    this.#speedometer.hidden =
      !isSeated || hasDial || self.seat?.pose === "sit" || self.seat?.pose === "lie";
    setText(this.#speed, (Math.hypot(...self.velocity) * KPH_PER_MPS).toFixed(0));
  }
}
