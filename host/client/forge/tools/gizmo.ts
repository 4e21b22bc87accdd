// three.js's handles. They hear only one pointer themselves, so they are told of ours.
import { type Matrix4, Object3D } from "three";
import {
  TransformControls,
  type TransformControlsMode,
} from "three/addons/controls/TransformControls.js";
import type { Drag, Editor, Spot } from "../editor.ts";
import { ANGLE_STEP_RAD } from "./grid.ts";

/** At size 1, one of the handles' own units is this share of the picture's height. */
const UNIT_SHARE = 1.9 / 8;
/** The smallest handle is a fifth of a unit across, and a finger needs 44 px. */
const UNIT_PX = { mouse: 190, touch: 240 };
const BUTTON = { main: 0, unchanged: -1 };

function pointerAt({ x, y }: Spot, button: number): PointerEvent {
  return { x: (2 * x) / innerWidth - 1, y: 1 - (2 * y) / innerHeight, button } as PointerEvent;
}

export class Gizmo {
  /** What the handles move. */
  readonly pivot = new Object3D();
  readonly #editor: Editor;
  readonly #controls: TransformControls;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#controls = new TransformControls(editor.camera);
    // Turning about the line of sight cannot snap to anything useful.
    Object.assign(this.#controls, { showE: false, showXYZE: false });
    editor.overlay.add(this.pivot, this.#controls.getHelper());
  }

  /** Without a place, it is hidden. */
  standAt(place: Matrix4 | undefined, mode: TransformControlsMode): void {
    const controls = this.#controls;
    if (!place) {
      controls.detach();
      return;
    }
    place.decompose(this.pivot.position, this.pivot.quaternion, this.pivot.scale);
    const unitPx = document.body.dataset.device === "touch" ? UNIT_PX.touch : UNIT_PX.mouse;
    controls.attach(this.pivot).setMode(mode);
    controls.size = unitPx / (UNIT_SHARE * innerHeight);
    controls.rotationSnap = this.#editor.isSnapping ? ANGLE_STEP_RAD : null;
    controls.getHelper().updateMatrixWorld(true);
  }

  /** Lights the handle that is there. True if there is one. */
  hover(spot: Spot | undefined): boolean {
    if (spot) this.#controls.pointerHover(pointerAt(spot, BUTTON.unchanged));
    else if (!this.#controls.dragging) this.#controls.axis = null;
    return this.#controls.axis !== null;
  }

  /** Undefined if there is no handle there. `follower` is told after the pivot has moved. */
  grab(start: Spot, follower: () => Drag): Drag | undefined {
    const controls = this.#controls;
    if (!this.hover(start)) return undefined;
    controls.pointerDown(pointerAt(start, BUTTON.main));
    const drag = follower();
    return {
      move(spot) {
        controls.pointerMove(pointerAt(spot, BUTTON.unchanged));
        drag.move(spot);
      },
      end() {
        controls.pointerUp(null);
        drag.end();
      },
      cancel() {
        controls.pointerUp(null);
        drag.cancel();
      },
    };
  }
}
