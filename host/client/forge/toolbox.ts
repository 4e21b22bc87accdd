// The tool in hand, and the pointers and keys that work it.
import type { ThingView } from "../../forge/protocol.ts";
import { isTyping } from "../input/keyboard-mouse.ts";
import type { AddOn, Editor, Spot, Tool } from "./editor.ts";
import { Gestures } from "./input/gestures.ts";
import { runShortcut } from "./input/shortcuts.ts";
import { Steering } from "./input/steering.ts";
import type { Layout } from "./ui/layout.ts";
import type { FreeCamera } from "./view/free-camera.ts";

export class Toolbox {
  readonly steering: Steering;
  hovered: ThingView | undefined;
  readonly #editor: Editor;
  readonly #layout: Layout;
  readonly #gestures: Gestures;
  #addOns: AddOn[] = [];
  #tools: Tool[] = [];
  #rank = 0;
  #mouse: Spot | undefined;

  constructor(editor: Editor, layout: Layout, camera: FreeCamera) {
    this.#editor = editor;
    this.#layout = layout;
    const steering = new Steering(editor, camera);
    this.steering = steering;
    this.#gestures = new Gestures(layout.surface, {
      tap: (spot) => this.#tap(spot),
      drag: (start) => this.tool.onDrag?.(editor.pick(start)) ?? steering.orbit(start),
      look: (start) => steering.look(start),
      pan: (start) => steering.pan(start),
      zoom: (spot, factor) => steering.zoom(spot, factor),
      summon: (spot) => layout.picker.summon(spot),
      hover: (spot) => {
        if (this.#mouse && !spot) this.tool.onHover?.(undefined);
        this.#mouse = spot;
      },
    });
    // Before the game's own keys, so that Esc gives something up before it leaves edit mode.
    addEventListener("keydown", (event) => this.#onKeyDown(event), { capture: true });
  }

  get tool(): Tool {
    return this.#tools[this.#rank];
  }

  setAddOns(addOns: AddOn[]): void {
    this.#addOns = addOns;
    this.#tools = addOns.flatMap(({ tools = [] }) => tools);
    this.#layout.picker.setTools(this.#tools);
  }

  setTool(id: string): void {
    const rank = this.#tools.findIndex((tool) => tool.id === id);
    if (rank < 0) throw new Error(`There is no tool "${id}".`);
    if (this.#editor.isOpen) this.putDown();
    this.#rank = rank;
    if (this.#editor.isOpen) this.takeUp();
  }

  takeUp(): void {
    this.#layout.showTool(this.tool);
    this.tool.onEnter?.();
    this.showHint();
  }

  putDown(): void {
    this.#gestures.cancel();
    this.#layout.picker.dismiss();
    this.tool.onLeave?.();
  }

  /** Once a frame, since the view and the things in it move under a mouse that does not. */
  point(): void {
    const isFree = !this.#gestures.isDragging;
    const pointer = this.#mouse && isFree ? this.#editor.pick(this.#mouse) : undefined;
    this.hovered = pointer?.thing;
    if (pointer) this.tool.onHover?.(pointer);
    this.showHint();
  }

  showHint(): void {
    const verb = document.body.dataset.device === "touch" ? "Tap" : "Click";
    this.#layout.hint(this.#editor.status.closed ?? this.tool.hint(verb));
  }

  #tap(spot: Spot): void {
    const pointer = this.#editor.pick(spot);
    const refusal = pointer.thing && this.tool.whyNot?.(pointer.thing);
    this.#layout.hush();
    if (refusal) this.#editor.say(refusal, "warning");
    else this.tool.onTap(pointer);
    this.showHint();
  }

  #onKeyDown(event: KeyboardEvent): void {
    if (!this.#editor.isOpen || event.isComposing || document.querySelector(":modal")) return;
    const isUsed = event.key === "Escape" ? this.#cancel(event) : this.#use(event);
    if (!isUsed) return;
    event.preventDefault();
    event.stopPropagation();
    this.showHint();
  }

  /** Gives up the last thing that was begun. */
  #cancel(event: KeyboardEvent): boolean {
    if (isTyping(event)) {
      (event.target as HTMLElement).blur();
      return true;
    }
    const { picker, panel } = this.#layout;
    if (this.#gestures.cancel() || picker.dismiss() || this.tool.onCancel?.()) return true;
    const hadSelection = this.#editor.selection.size > 0;
    if (panel.close()) return true;
    this.#editor.select([]);
    return hadSelection;
  }

  #use(event: KeyboardEvent): boolean {
    const isOnButton = (event.target as Element).matches?.(":focus-visible");
    if (isTyping(event) || (isOnButton && event.code === "Space")) return false;
    if ([this.tool, ...this.#addOns].some((one) => one.onKey?.(event))) return true;
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    const numbered = this.#tools[Number(/^Digit(\d)$/.exec(event.code)?.[1]) - 1];
    if (numbered) this.setTool(numbered.id);
    const toggleRing = (): unknown => event.repeat || this.#toggleRing();
    return !!numbered || runShortcut(event, { q: toggleRing }) || this.steering.press(event.code);
  }

  #toggleRing(): void {
    const middle = { x: innerWidth / 2, y: innerHeight / 2, isTouch: false, adds: false };
    if (!this.#layout.picker.dismiss()) this.#layout.picker.summon(this.#mouse ?? middle);
  }
}
