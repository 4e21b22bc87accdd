import { Utf8 } from "./boundary/transfer";
import { Entity } from "./entity";
import * as host from "./generated/host";

/**
 * The mod's panel. A widget is for one player or, with `Entity.NONE`, for all, and it stays until
 * this system next runs.
 */
export namespace ui {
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

  /** Pressing it sends this mod `ButtonPressed`, with `id` as its `button`. */
  export function button(player: Entity, label: string, id: string): void {
    const shown = Utf8.of(label);
    const sent = Utf8.of(id);
    host.uiButton(player.id, shown.pointer, shown.length, sent.pointer, sent.length);
    shown.release();
  }
}
