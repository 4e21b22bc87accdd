import { Box3, Matrix4, Plane, Ray, Vector3 } from "three";
import type { TransformControlsMode } from "three/addons/controls/TransformControls.js";
import { counted } from "../../../../kernel/formats/figures.ts";
import type { ThingView } from "../../../forge/protocol.ts";
import { button, el } from "../../ui/dom.ts";
import type { AddOn, Drag, Editor, Pointer, Tool } from "../editor.ts";
import { runShortcut } from "../input/shortcuts.ts";
import { keys } from "../ui/keys.ts";
import type { Standing } from "../view/figures.ts";
import { Gizmo } from "./gizmo.ts";
import { rounded } from "./grid.ts";
import { whyNotMove } from "./rights.ts";
import { boxSelect, toggleSelected } from "./selecting.ts";
import { Shift } from "./shift.ts";

const MODES: [mode: TransformControlsMode, label: string, hint: string][] = [
  ["translate", "Slide", "Drag it, or one of its arrows."],
  ["rotate", "Turn", "Drag a ring to turn it."],
  ["scale", "Resize", "Drag a handle to resize its box."],
];
const UP = new Vector3(0, 1, 0);
/** A thing that is grabbed near eye level slides on a lower plane, or it would shoot off. */
const BELOW_EYE_M = 0.6;
const MAX_SLIDE_M = 60;

class MoveTool implements Tool {
  readonly id = "move";
  readonly label = "Move";
  readonly icon = "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3";
  readonly #modeButtons = MODES.map(([mode, label]) => button("", () => this.#use(mode), label));
  readonly options = el(
    "div",
    "option-group",
    ...this.#modeButtons,
    button("", () => this.#lower(), "Drop", keys("G")),
  );
  readonly #editor: Editor;
  readonly #gizmo: Gizmo;
  #mode: TransformControlsMode = "translate";
  /** From the start of a drag until the forge has answered. */
  #shift: Shift | undefined;
  #isOverHandle = false;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#gizmo = new Gizmo(editor);
  }

  get ignoresThings(): boolean {
    return this.#isOverHandle;
  }

  hint(verb: string): string {
    const [ghost] = this.#shift?.ghosts ?? [];
    const size = ghost?.kv?.size;
    if (this.#mode === "scale" && Array.isArray(size)) return `${size.join(" × ")} m`;
    if (ghost) return `At ${ghost.pose.position.map((metres) => rounded(metres, 2)).join(", ")}`;
    const { size: count } = this.#editor.selection;
    if (count === 0) return `${verb} a thing to select it, or drag it.`;
    const hint = MODES.find(([mode]) => mode === this.#mode)?.[2] ?? "";
    return count > 1 ? `${counted(count, "thing")} move as one. ${hint}` : hint;
  }

  whyNot(thing: ThingView): string | undefined {
    return this.#isOverHandle ? undefined : whyNotMove(this.#editor.status, thing);
  }

  onEnter(): void {
    this.#editor.select(
      this.#selected().flatMap(({ thing }) => (this.whyNot(thing) ? [] : thing.iid)),
    );
    this.refresh();
  }

  onLeave(): void {
    this.#isOverHandle = false;
    this.#gizmo.standAt(undefined, this.#mode);
  }

  onHover(pointer: Pointer | undefined): void {
    this.#isOverHandle = this.#gizmo.hover(pointer);
  }

  onTap({ thing, adds }: Pointer): void {
    if (thing && whyNotMove(this.#editor.status, thing)) return;
    if (thing && adds) toggleSelected(this.#editor, thing);
    else if (!adds) this.#editor.select(thing ? [thing.iid] : []);
  }

  onDrag(start: Pointer): Drag | undefined {
    if (this.#shift) return undefined;
    this.refresh();
    const { thing, adds } = start;
    const handled = this.#gizmo.grab(start, () => this.#begin());
    if (handled || adds) return handled ?? boxSelect(this.#editor, start);
    if (!thing || whyNotMove(this.#editor.status, thing)) return undefined;
    // The town fills the picture, and a drag across it is most often meant for the camera.
    const isSelected = this.#editor.selection.has(thing.iid);
    if (!isSelected && thing.builder === undefined) return undefined;
    if (!isSelected) this.#editor.select([thing.iid]);
    return this.#slide(start, thing);
  }

  onKey(event: KeyboardEvent): boolean {
    const next = (): void => {
      const modes = MODES.filter((_, rank) => !this.#modeButtons[rank].hidden).map(([one]) => one);
      this.#use(modes[(modes.indexOf(this.#mode) + 1) % modes.length]);
    };
    return !this.#shift && runShortcut(event, { r: next, g: () => this.#lower() });
  }

  /** Keeps the handles on the selection, which may be moving. */
  refresh(): void {
    if (this.#shift || this.#editor.tool !== this) return;
    const { figures } = this.#editor;
    const things = this.#selected();
    const isResizable = things.length === 1 && things[0].size !== undefined;
    if (this.#mode === "scale" && !isResizable) this.#mode = "translate";
    this.options.hidden = things.length === 0;
    for (const [rank, [mode]] of MODES.entries()) {
      this.#modeButtons[rank].ariaPressed = String(mode === this.#mode);
      this.#modeButtons[rank].hidden = mode === "scale" && !isResizable;
    }
    const matrices = things.map((one) => figures.matrixOf(one));
    const origins = matrices.map((matrix) => new Vector3().setFromMatrixPosition(matrix));
    const middle = new Box3().setFromPoints(origins).getCenter(new Vector3());
    const place = matrices.length > 1 ? new Matrix4().setPosition(middle) : matrices.at(0);
    this.#gizmo.standAt(place, this.#mode);
  }

  #selected(): Standing[] {
    return [...this.#editor.selection].flatMap((iid) => this.#editor.figures.get(iid) ?? []);
  }

  #use(mode: TransformControlsMode): void {
    this.#mode = mode;
    this.refresh();
  }

  /** The drag's `move` shows the selection wherever the pivot has been put. */
  #begin(): Drag {
    const { pivot } = this.#gizmo;
    const shift = new Shift(this.#editor, this.#selected(), pivot);
    this.#shift = shift;
    return {
      move: () => {
        shift.follow(pivot);
        this.#editor.showGhosts(this.id, shift.ghosts);
      },
      end: () => this.#commit(shift),
      cancel: () => this.#finish(),
    };
  }

  async #commit(shift: Shift): Promise<void> {
    if (shift.hasMoved) await this.#editor.edit({ kind: "apply", entries: shift.entries });
    this.#finish();
  }

  #finish(): void {
    this.#shift = undefined;
    this.#editor.showGhosts(this.id, []);
  }

  /** Level, with the point that was grabbed under the pointer. */
  #slide(start: Pointer, { iid }: ThingView): Drag | undefined {
    const heightM = this.#editor.middleOf(iid)?.y ?? 0;
    const level = new Plane(UP, -Math.min(heightM, start.ray.origin.y - BELOW_EYE_M));
    const grabbed = start.ray.intersectPlane(level, new Vector3());
    if (!grabbed) return undefined;
    const { position } = this.#gizmo.pivot;
    const from = position.clone();
    const drag = this.#begin();
    return {
      ...drag,
      move: (spot) => {
        const reached = this.#editor.pick(spot).ray.intersectPlane(level, new Vector3());
        if (reached) position.copy(from).add(reached.sub(grabbed).clampLength(0, MAX_SLIDE_M));
        drag.move(spot);
      },
    };
  }

  /** Sets the selection down on whatever is under its middle. */
  #lower(): void {
    const things = this.#selected();
    if (this.#shift || things.length === 0) return;
    const box = new Box3();
    for (const one of things)
      box.union(one.bounds.clone().applyMatrix4(this.#editor.figures.matrixOf(one)));
    const down = new Ray(box.getCenter(new Vector3()).setY(box.max.y), UP.clone().negate());
    const floor = this.#editor.surfaceAlong(down, this.#editor.selection);
    if (!floor) {
      this.#editor.say("There is nothing under it.", "warning");
      return;
    }
    const { pivot } = this.#gizmo;
    const shift = new Shift(this.#editor, things, pivot);
    pivot.position.y += floor.point.y - box.min.y;
    shift.follow(pivot, false);
    void this.#commit(shift);
  }
}

export function moving(editor: Editor): AddOn {
  const tool = new MoveTool(editor);
  const refresh = (): void => tool.refresh();
  return { tools: [tool], onFrame: refresh, onSelection: refresh };
}
