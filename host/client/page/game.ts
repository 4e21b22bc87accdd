import type { Command } from "../input/bindings.ts";
import { Gamepads } from "../input/gamepads.ts";
import type { InputTarget } from "../input/input-target.ts";
import { KeyboardMouse } from "../input/keyboard-mouse.ts";
import { TouchControls } from "../input/touch-controls.ts";
import type { Choice, Refusal, Started, Update } from "../protocol.ts";
import { DevConsole } from "../ui/console/dev-console.ts";
import { Hud } from "../ui/hud.ts";
import { LoadingScreen } from "../ui/loading-screen.ts";
import { Menu } from "../ui/menu.ts";
import { ModMonitor } from "../ui/mod-monitor.ts";
import { ModPanels } from "../ui/mod-panels.ts";
import { ModOverlay } from "../ui/overlay/mod-overlay.ts";
import { Toasts } from "../ui/toasts.ts";
import { LocalPlayer } from "./local-player.ts";
import { type Mode, Screens } from "./screens.ts";
import type { Feature, Shell, Venue } from "./shell.ts";
import { SimulationLink } from "./simulation-link.ts";
import { WorldView } from "./world-view.ts";

/** The share of the loading bar that is the worker's. The rest is the renderer's. */
const WORKER_SHARE = 0.6;
const MAX_FRAME_S = 0.1;

/** Wires the worker, the devices and the interface together. */
export class Game {
  readonly #loading = new LoadingScreen();
  readonly #link = new SimulationLink({
    progress: (label, fraction) => this.#loading.progress(label, fraction * WORKER_SHARE),
    failure: (message) => this.#fail(message),
  });
  readonly #view = new WorldView(this.#link, {
    progress: (fraction) =>
      this.#loading.progress("Building the scene", WORKER_SHARE + fraction * (1 - WORKER_SHARE)),
    problem: (text) => {
      this.#console.log.add({ kind: "warning", text });
      this.#toasts.tell("warning", "Something could not be shown", text);
    },
    update: (update) => this.#onUpdate(update),
  });
  readonly #player = new LocalPlayer((input) => this.#link.call("input", input));
  readonly #hud = new Hud();
  readonly #toasts = new Toasts();
  readonly #panels = new ModPanels((mod, id) =>
    this.#link.call("input", { kind: "press-button", mod, id }),
  );
  readonly #overlay = new ModOverlay();
  readonly #monitor = new ModMonitor(this.#link, () => this.#view.renderer?.stats);
  readonly #console = new DevConsole(this.#link, () => this.#screens.show("playing"));
  readonly #menu = new Menu({
    play: () => this.#screens.show("playing"),
    command: (command) => this.#command(command),
    respawn: () => this.#link.call("input", { kind: "respawn" }),
  });
  readonly #screens: Screens = new Screens(
    { loading: this.#loading, menu: this.#menu, console: this.#console },
    (mode) => this.#onMode(mode),
  );
  readonly #inputTarget: InputTarget = {
    controls: this.#player.controls,
    isPlaying: () => this.#screens.mode === "playing",
    lookScale: () => this.#menu.options.lookScale,
    command: (command) => this.#command(command),
    noticeDevice: (device) => {
      if (document.body.dataset.device !== device) document.body.dataset.device = device;
    },
  };
  readonly #keyboard = new KeyboardMouse(this.#inputTarget);
  readonly #gamepads = new Gamepads(this.#inputTarget);
  readonly #touch = new TouchControls(this.#inputTarget);
  #lastFrameMs = 0;
  #choice: Choice = new Map();
  readonly #venue: Venue;
  readonly #features: Feature[];
  /** Back to front: everything of the host's own is in front of mods' panels. */
  readonly elements: HTMLElement[];

  constructor(venue: (shell: Shell) => Venue) {
    this.#venue = venue({
      link: this.#link,
      menu: this.#menu,
      screens: this.#screens,
      toasts: this.#toasts,
      console: this.#console,
      renderer: () => this.#view.renderer,
      draw: () => this.#draw(performance.now()),
      choice: () => structuredClone(this.#choice),
      enter: (started, choice) => this.#enter(started, choice),
      fail: (message) => this.#fail(message),
      replaceWorld: (start, choice) => this.#replaceWorld(start, choice),
      redress: async ({ choice, content, mods }) => {
        this.#setChoice(choice);
        for (const feature of this.#features) feature.onRedress?.(content);
        await this.#view.renderer?.redress(content, mods);
      },
    });
    this.#features = this.#venue.features;
    this.elements = [
      this.#view.element,
      this.#overlay.element,
      this.#panels.element,
      this.#hud.element,
      this.#touch.element,
      this.#menu.element,
      this.#monitor.element,
      this.#console.element,
      ...this.#features.flatMap(({ elements = [] }) => elements),
      this.#toasts.element,
      this.#loading.element,
    ];
  }

  async open(): Promise<void> {
    addEventListener("error", ({ message }) => this.#fail(message));
    addEventListener("unhandledrejection", ({ reason }) => this.#fail(String(reason)));
    this.#view.element.addEventListener("click", () => this.#screens.show("playing"));
    this.#inputTarget.noticeDevice(matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard");
    this.#screens.show("loading");
    await this.#venue.open();
    requestAnimationFrame((nowMs) => this.#onFrame(nowMs));
  }

  #setChoice(choice: Choice): void {
    this.#choice = structuredClone(choice);
    for (const feature of this.#features) feature.onChoice?.(choice);
  }

  async #enter(started: Started | Refusal, choice: Choice): Promise<Refusal | undefined> {
    if ("refusal" in started) return started;
    this.#player.update(undefined);
    this.#setChoice(choice);
    this.#panels.setTitles(started.titles);
    this.#toasts.reset(started.titles);
    this.#menu.setBase(started.content.base);
    for (const feature of this.#features) feature.onStart?.(started);
    await this.#view.show(started);
    // The first picture compiles shaders, which the loading screen should cover.
    this.#draw(performance.now());
    await new Promise(requestAnimationFrame);
    return undefined;
  }

  async #replaceWorld(
    start: () => Promise<Started | Refusal>,
    choice = this.#choice,
  ): Promise<Refusal | undefined> {
    const { mode } = this.#screens;
    this.#screens.show("loading");
    const refused = await this.#enter(await start(), choice);
    this.#screens.show(refused ? mode : "playing");
    return refused;
  }

  #fail(message: string): void {
    this.#link.close();
    this.#view.close();
    this.#screens.show("loading");
    this.#loading.fail(message);
  }

  #onMode(mode: Mode): void {
    this.#keyboard.releaseAll();
    this.#panels.element.inert = mode !== "pointing";
    if (mode === "pointing") this.#panels.focusFirst();
    if (mode === "playing") this.#menu.setStarted();
  }

  #command(command: Command): void {
    const { mode } = this.#screens;
    const toggle = (other: Mode): void => this.#screens.show(mode === other ? "playing" : other);
    if (this.#screens.isModal) return;
    if (command === "usage") this.#monitor.toggle();
    else if (command === "mods" || command === "console") toggle(command);
    else if (command === "build") toggle("editing");
    else if (command === "cursor") toggle("pointing");
    else if (command === "camera") this.#player.switchCamera();
    else this.#screens.show(mode === "playing" || this.#screens.isWorldHidden ? "menu" : "playing");
  }

  #onUpdate(update: Update): void {
    const { frame, self, lines } = update;
    this.#player.update(self);
    this.#panels.update(frame.panels, self?.entity);
    this.#overlay.update(frame.panels, self?.position);
    this.#hud.update(self, this.#panels);
    this.#touch.update(self, this.#panels);
    for (const line of lines) {
      this.#console.log.add(line);
      if (line.kind === "fault" || line.kind === "suspension") this.#toasts.announce(line);
    }
    for (const feature of this.#features) feature.onUpdate?.(update);
  }

  #onFrame(nowMs: number): void {
    requestAnimationFrame((nextMs) => this.#onFrame(nextMs));
    const elapsedS = Math.min((nowMs - this.#lastFrameMs) / 1000, MAX_FRAME_S);
    this.#lastFrameMs = nowMs;
    this.#keyboard.poll(elapsedS);
    this.#gamepads.poll(elapsedS);
    this.#player.follow(elapsedS);
    if (this.#screens.isWorldHidden) this.#view.renderer?.skipFrame();
    else if (this.#player.isPresent) this.#draw(nowMs);
  }

  #draw(nowMs: number): void {
    const { renderer } = this.#view;
    if (!renderer) return;
    renderer.sound.volume = this.#menu.options.volume;
    renderer.draw(nowMs, this.#player.view);
    this.#overlay.follow(renderer.camera);
    for (const feature of this.#features) feature.onDraw?.(renderer);
    this.#monitor.countFrame();
  }
}
