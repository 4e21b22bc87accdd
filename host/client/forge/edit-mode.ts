// Joins the forge, the picture, the screen and the tools into the `Editor`.
import type { Ray, Vector3 } from "three";
import type { Pose } from "../../../kernel/space/pose.ts";
import {
  type AskOf,
  askForge,
  type Feed,
  type ForgeCatalogue,
  type ForgeKind,
  type ForgeReply,
  type ForgeStatus,
  type Outcome,
} from "../../forge/protocol.ts";
import type { Shell } from "../page/shell.ts";
import type { Lens } from "../render/lens.ts";
import type { Sights } from "../render/world-scene.ts";
import { ADD_ONS } from "./add-ons.ts";
import type {
  AddOn,
  EditKind,
  Editor,
  Ghost,
  Panel,
  Pointer,
  Spot,
  Surface,
  Tone,
  Tool,
} from "./editor.ts";
import { FeedReader } from "./feed-reader.ts";
import { EDITING } from "./forge-feature.ts";
import { Toolbox } from "./toolbox.ts";
import { Layout } from "./ui/layout.ts";
import { Annotations } from "./view/annotations.ts";
import { Drawing } from "./view/drawing.ts";
import { Figures, poseIn } from "./view/figures.ts";
import { FreeCamera } from "./view/free-camera.ts";
import { Picker } from "./view/picker.ts";

const FEED_INTERVAL_MS = 100;
const DEEDS: Partial<Record<EditKind, string>> = { undo: "Undone", redo: "Redone" };

export class EditMode implements Editor, Lens {
  readonly shell: Shell;
  isOpen = false;
  selection: ReadonlySet<string> = new Set();
  readonly #reader = new FeedReader(
    (request) => this.ask(request),
    (feed) => this.#onFeed(feed),
  );
  readonly classes = this.#reader.classes;
  readonly things = this.#reader.things;
  readonly joins = this.#reader.joins;
  readonly outputs = this.#reader.outputs;
  readonly #sights = (): Sights | undefined => this.shell.renderer()?.sights;
  readonly figures = new Figures(this.#sights, this.classes);
  readonly #eye = new FreeCamera();
  readonly camera = this.#eye.lens;
  readonly #picker = new Picker(this.figures, this.#eye, this.#sights);
  readonly #drawing = new Drawing(this.figures, this.#eye);
  readonly scene = this.#drawing.scene;
  readonly overlay = this.#drawing.overlay;
  readonly strokes = this.#drawing.strokes;
  readonly labels: HTMLElement;
  readonly #layout: Layout;
  readonly #toolbox: Toolbox;
  readonly #annotations: Annotations;
  #addOns: AddOn[] = [];
  #isPolling = false;

  static async create(shell: Shell, screen: HTMLElement): Promise<EditMode> {
    const editor = new EditMode(shell, screen);
    await editor.refresh();
    editor.#addOns = ADD_ONS.map((install) => install(editor));
    editor.#toolbox.setAddOns(editor.#addOns);
    const { whole } = editor.#reader;
    if (whole) editor.#onFeed(whole);
    return editor;
  }

  private constructor(shell: Shell, screen: HTMLElement) {
    this.shell = shell;
    this.#layout = new Layout(screen, {
      play: () => shell.screens.show("playing"),
      choose: ({ id }) => this.setTool(id),
    });
    this.labels = this.#layout.labels;
    this.#toolbox = new Toolbox(this, this.#layout, this.#eye);
    this.#annotations = new Annotations(this, this.#drawing);
    const resize = (): void => this.#eye.resize(innerWidth, innerHeight);
    addEventListener("resize", resize);
    resize();
  }

  get catalogue(): ForgeCatalogue {
    return this.#reader.catalogue;
  }

  get status(): ForgeStatus {
    return this.#reader.status;
  }

  get tick(): number {
    return this.#reader.tick;
  }

  get tool(): Tool {
    return this.#toolbox.tool;
  }

  get isSnapping(): boolean {
    return this.#layout.snap.checked;
  }

  /** Opens or closes, to match the screen that is showing. */
  followScreen(): void {
    const isOpen = this.shell.screens.mode === EDITING;
    const renderer = this.shell.renderer();
    if (isOpen === this.isOpen) return;
    this.isOpen = isOpen;
    if (!isOpen) {
      if (renderer) renderer.lens = undefined;
      this.#toolbox.putDown();
      this.#toolbox.steering.releaseAll();
      for (const addOn of this.#addOns) addOn.onClose?.();
      return;
    }
    if (renderer) this.#eye.startFrom(renderer.camera);
    this.#mount();
    for (const addOn of this.#addOns) addOn.onOpen?.();
    this.#toolbox.takeUp();
    void this.#poll();
  }

  refresh(): Promise<void> {
    return this.#reader.read();
  }

  ask<Kind extends ForgeKind>(request: { kind: Kind } & AskOf<Kind>): Promise<ForgeReply<Kind>> {
    return askForge(this.shell.link, request);
  }

  async edit<Kind extends EditKind>(
    request: { kind: Kind } & AskOf<Kind>,
  ): Promise<Outcome | undefined> {
    const reply = (await this.ask(request)) as ForgeReply<EditKind>;
    await this.refresh();
    if (!reply.ok) {
      this.say(reply.reason, "error");
      return undefined;
    }
    const [warning] = reply.warnings;
    const done = `${DEEDS[request.kind] ?? "Done"}: ${reply.label}.`;
    this.say(warning ? `${done} ${warning.message}` : done, warning ? "warning" : "good");
    return reply;
  }

  select(iids: Iterable<string>): void {
    const next = new Set([...iids].filter((iid) => this.things.has(iid)));
    if (next.size === this.selection.size && [...next].every((iid) => this.selection.has(iid)))
      return;
    this.selection = next;
    for (const addOn of this.#addOns) addOn.onSelection?.();
  }

  setTool(id: string): void {
    this.#toolbox.setTool(id);
  }

  pick(spot: Spot, ignored?: ReadonlySet<string>): Pointer {
    return this.#picker.pick(spot, ignored);
  }

  surfaceAlong(ray: Ray, ignored?: ReadonlySet<string>): Surface | undefined {
    return this.#picker.surfaceAlong(ray, ignored);
  }

  poseOf(iid: string): Pose | undefined {
    const standing = this.figures.get(iid);
    return standing && poseIn(this.figures.matrixOf(standing));
  }

  middleOf(iid: string): Vector3 | undefined {
    const standing = this.figures.get(iid);
    return standing && this.figures.middleOf(standing);
  }

  toScreen(point: Vector3): { x: number; y: number } | undefined {
    return this.#eye.toScreen(point);
  }

  showGhosts(key: string, ghosts: readonly Ghost[]): void {
    this.#drawing.ghosts.set(key, ghosts);
  }

  frame(points: Vector3[]): void {
    this.#eye.frame(points);
  }

  picture(type = "image/png"): string {
    this.shell.draw();
    return this.shell.renderer()?.canvas.toDataURL(type) ?? "data:,";
  }

  showPanel(panel: Panel): void {
    this.#layout.panel.show(panel);
  }

  hidePanel(content: HTMLElement): void {
    this.#layout.panel.hide(content);
  }

  addButton(label: string, onClick: () => void): HTMLButtonElement {
    return this.#layout.addButton(label, onClick);
  }

  say(text: string, tone?: Tone): void {
    this.#layout.say(text, tone);
  }

  aim(elapsedS: number): void {
    this.#toolbox.steering.step(elapsedS);
  }

  dress(elapsedS: number): void {
    this.#toolbox.point();
    this.#annotations.draw(this.#toolbox.hovered);
    for (const addOn of this.#addOns) addOn.onFrame?.(elapsedS);
    this.#drawing.finish();
  }

  /** A hosted world's scene can be made again while edit mode stays open. */
  #mount(): void {
    const renderer = this.shell.renderer();
    if (!this.isOpen || !renderer || renderer.lens === this) return;
    renderer.lens = this;
    this.figures.startAfresh(this.things.values());
  }

  async #poll(): Promise<void> {
    if (this.#isPolling) return;
    this.#isPolling = true;
    while (this.isOpen) {
      await this.refresh();
      this.#mount();
      this.#toolbox.showHint();
      await new Promise((resume) => setTimeout(resume, FEED_INTERVAL_MS));
    }
    this.#isPolling = false;
  }

  #onFeed(feed: Feed): void {
    if (feed.isFresh) this.figures.startAfresh(feed.things);
    else this.figures.change(feed.things, feed.gone);
    for (const addOn of this.#addOns) addOn.onFeed?.(feed);
    if (feed.isFresh || feed.gone.length > 0) this.select(this.selection);
    if (this.#addOns.length === 0) return;
    for (const notice of feed.notices) this.shell.toasts.tell("warning", "Your build", notice);
  }
}
