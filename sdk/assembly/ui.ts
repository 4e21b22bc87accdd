import { Utf8 } from "./boundary/transfer";
import { Entity } from "./entity";
import * as host from "./generated/host";
import { Vec3 } from "./vec3";

/** How `ui.task` marks its line. */
export enum TaskState {
  Open,
  Optional,
  Done,
}

/** How `ui.banner` colours its title. */
export enum Tone {
  Plain,
  Good,
  Bad,
}

/**
 * The mod's panel, and what it shows over the world. A widget is for one player or, with
 * `Entity.NONE`, for all, and it stays until this system next runs.
 */
export namespace ui {
  /** A line, which is cut to 200 characters. */
  export function text(player: Entity, line: string): void {
    const utf8 = Utf8.of(line);
    host.uiText(player.id, utf8.pointer, utf8.length);
    utf8.release();
  }

  /** Rows that follow each other make one table. */
  export function row(player: Entity, cells: string[]): void {
    const plain = cells.map<string>((cell: string): string => cell.replaceAll("\t", " "));
    const utf8 = Utf8.of(plain.join("\t"));
    host.uiRow(player.id, utf8.pointer, utf8.length);
    utf8.release();
  }

  /** Filled from 0 to 1. */
  export function bar(player: Entity, label: string, fraction: f32): void {
    const utf8 = Utf8.of(label);
    host.uiBar(player.id, utf8.pointer, utf8.length, fraction);
    utf8.release();
  }

  /** A short figure in large type, such as a speed, with a label beside it and a bar under it. */
  export function dial(player: Entity, figure: string, label: string, fraction: f32): void {
    const large = Utf8.of(figure);
    const small = Utf8.of(label);
    host.uiDial(player.id, large.pointer, large.length, small.pointer, small.length, fraction);
    large.release();
  }

  /** A line of a checklist. */
  export function task(player: Entity, line: string, state: TaskState = TaskState.Open): void {
    const utf8 = Utf8.of(line);
    host.uiTaskLine(player.id, utf8.pointer, utf8.length, state);
    utf8.release();
  }

  /** A headline over the world. Only the first shows. */
  export function banner(
    player: Entity,
    title: string,
    detail: string = "",
    tone: Tone = Tone.Plain,
  ): void {
    const large = Utf8.of(title);
    const small = Utf8.of(detail);
    host.uiBanner(player.id, large.pointer, large.length, small.pointer, small.length, tone);
    large.release();
  }

  /** Minutes and seconds, at the top of the view. Only the first shows. */
  export function timer(player: Entity, seconds: f32, isUrgent: bool = false): void {
    host.uiTimer(player.id, seconds, isUrgent);
  }

  /** Two lines that hang at a place while it is in view. Walls do not hide them. */
  export function sign(player: Entity, at: Vec3, title: string, detail: string = ""): void {
    const large = Utf8.of(title);
    const small = Utf8.of(detail);
    const id = player.id;
    host.uiSign(id, at.x, at.y, at.z, large.pointer, large.length, small.pointer, small.length);
    large.release();
  }

  /** A pin at a place, with its distance. Out of view, it is an arrow that points there. */
  export function waypoint(player: Entity, at: Vec3, label: string = ""): void {
    const utf8 = Utf8.of(label);
    host.uiWaypoint(player.id, at.x, at.y, at.z, utf8.pointer, utf8.length);
    utf8.release();
  }

  /** Pressing it sends this mod `ButtonPressed`, with `id` as its `button`. */
  export function button(player: Entity, label: string, id: string): void {
    const shown = Utf8.of(label);
    const sent = Utf8.of(id);
    host.uiButton(player.id, shown.pointer, shown.length, sent.pointer, sent.length);
    shown.release();
  }
}
