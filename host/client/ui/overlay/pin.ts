import type { PerspectiveCamera } from "three";
import type { OverlayWidget } from "../../../../kernel/present/effects.ts";
import { lengthOf, subtract, type Vec3 } from "../../../../kernel/space/pose.ts";
import { el, quoted, setText } from "../dom.ts";
import { screenPlaceOf } from "./screen-place.ts";

export type PinWidget = Extract<OverlayWidget, { position: Vec3 }>;

/** A sign is at full size this near, and shrinks with distance to the least. */
const FULL_SIZE_M = 14;
const LEAST_SCALE = 0.6;

function distanceText(metres: number): string {
  return metres < 999.5 ? `${metres.toFixed(0)} m` : `${(metres / 1000).toFixed(1)} km`;
}

/** A sign or a waypoint, which follows its place across the screen. */
export class Pin {
  readonly #title = quoted("");
  readonly #detail = quoted("");
  readonly #pointer = el("i", "");
  readonly element = el("div", "", this.#title, this.#detail, this.#pointer);
  #widget: PinWidget | undefined;

  show(widget: PinWidget, viewer: Vec3): void {
    const distanceM = lengthOf(subtract(widget.position, viewer));
    const isSign = widget.kind === "sign";
    const scale = Math.max(LEAST_SCALE, Math.min(1, FULL_SIZE_M / distanceM));
    this.#widget = widget;
    this.element.className = `pin ${widget.kind}`;
    this.element.style.scale = isSign ? scale.toFixed(2) : "";
    // The nearer covers the farther.
    this.element.style.zIndex = (-distanceM).toFixed(0);
    setText(this.#title, isSign ? widget.title : widget.label);
    setText(this.#detail, isSign ? widget.detail : distanceText(distanceM));
  }

  follow(camera: PerspectiveCamera): void {
    if (!this.#widget) return;
    const { x, y, bearingRad } = screenPlaceOf(this.#widget.position, camera);
    const isOutOfView = bearingRad !== undefined;
    this.element.hidden = isOutOfView && this.#widget.kind === "sign";
    this.element.toggleAttribute("data-out-of-view", isOutOfView);
    this.element.style.left = `${50 + 50 * x}%`;
    this.element.style.top = `${50 - 50 * y}%`;
    this.#pointer.style.rotate = `${bearingRad ?? Math.PI}rad`;
  }
}
