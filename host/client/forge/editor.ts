// What edit mode offers to its tools and add-ons.
import type { Group, PerspectiveCamera, Ray, Scene, Vector3 } from "three";
import type { Pose } from "../../../kernel/space/pose.ts";
import type {
  AskOf,
  ClassListing,
  Feed,
  ForgeCatalogue,
  ForgeKind,
  ForgeReply,
  ForgeStatus,
  JoinView,
  LastOutput,
  Outcome,
  ThingView,
} from "../../forge/protocol.ts";
import type { Shell } from "../page/shell.ts";
import type { Child } from "../ui/dom.ts";
import type { Figures } from "./view/figures.ts";
import type { Strokes } from "./view/strokes.ts";

export type Tone = "good" | "warning" | "error";

/** The kinds of request that change a layer. */
export type EditKind = "apply" | "undo" | "redo" | "paste" | "revert" | "clear";

/** A mouse or a finger. `x` and `y` are CSS pixels from the top left of the page. */
export interface Spot {
  x: number;
  y: number;
  isTouch: boolean;
  /** Shift is held, to add to a selection. */
  adds: boolean;
}

export interface Surface {
  point: Vector3;
  /** Of length 1, on the side that the ray came from. */
  normal: Vector3;
}

/** A spot, and what is under it. */
export interface Pointer extends Spot {
  ray: Ray;
  thing?: ThingView;
  /** The nearest that is solid: a thing's, or the town's. */
  surface?: Surface;
}

export interface Drag {
  move(spot: Spot): void;
  end(): void;
  /** A second finger has come down, or Esc was pressed. */
  cancel(): void;
}

export interface Tool {
  readonly id: string;
  readonly label: string;
  /** An SVG path in a square of 24, which is stroked. */
  readonly icon: string;
  /** Shown above the tools while it is in hand. */
  readonly options?: HTMLElement;
  /** It wants only surfaces, so the thing under the mouse is not pointed out. */
  readonly ignoresThings?: boolean;
  /** For the thing under the mouse, if not white. */
  readonly hoverTint?: number;
  /** What to do next. `verb` is "Click" or "Tap". Asked for each frame. */
  hint(verb: string): string;
  /** Why it will not work on a thing. The editor shows this on hover, and in place of `onTap`. */
  whyNot?(thing: ThingView): string | undefined;
  onTap(pointer: Pointer): void;
  /** The mouse has moved, or the view under it. Without a pointer, it has left the world. */
  onHover?(pointer: Pointer | undefined): void;
  /** A drag has begun there. Unless the tool takes it, it turns the camera. */
  onDrag?(start: Pointer): Drag | undefined;
  /** True if it has used the key. */
  onKey?(event: KeyboardEvent): boolean;
  /** Esc. True if there was something to give up. */
  onCancel?(): boolean;
  /** It is taken in hand and put down, also as edit mode opens and closes. */
  onEnter?(): void;
  onLeave?(): void;
}

export interface Ghost {
  classId: string;
  variant?: string;
  kv?: ThingView["kv"];
  pose: Pose;
  /** Such as one of `TINTS`. */
  tint: number;
}

export interface Panel {
  title: Child;
  content: HTMLElement;
  /** The player has closed it, or another has taken its place. */
  onClose?(): void;
}

export interface Editor {
  readonly shell: Shell;
  readonly isOpen: boolean;
  /** Reads the feed now, which otherwise happens only while it is open. */
  refresh(): Promise<void>;

  ask<Kind extends ForgeKind>(request: { kind: Kind } & AskOf<Kind>): Promise<ForgeReply<Kind>>;
  /** Asks, says what was done or why not, and refreshes. After a refusal it gives nothing. */
  edit<Kind extends EditKind>(request: { kind: Kind } & AskOf<Kind>): Promise<Outcome | undefined>;
  readonly catalogue: ForgeCatalogue;
  readonly classes: ReadonlyMap<string, ClassListing>;
  /** By instance id. */
  readonly things: ReadonlyMap<string, ThingView>;
  readonly joins: ReadonlyMap<string, JoinView>;
  readonly outputs: ReadonlyMap<string, LastOutput>;
  readonly status: ForgeStatus;
  /** The world's, at the latest feed. */
  readonly tick: number;

  readonly selection: ReadonlySet<string>;
  select(iids: Iterable<string>): void;
  readonly tool: Tool;
  setTool(id: string): void;
  /** As if the `ignored` things were not there. */
  pick(spot: Spot, ignored?: ReadonlySet<string>): Pointer;
  /** The first solid along a ray. */
  surfaceAlong(ray: Ray, ignored?: ReadonlySet<string>): Surface | undefined;
  readonly isSnapping: boolean;

  readonly camera: PerspectiveCamera;
  /** Drawn while editing: `scene` among the world's things, and `overlay` over everything. */
  readonly scene: Group;
  readonly overlay: Scene;
  /** Over the picture and under the buttons, for elements at `toScreen` places. */
  readonly labels: HTMLElement;
  readonly figures: Figures;
  /** Lines over the picture. Add them in each `onFrame`. */
  readonly strokes: Strokes;
  /** Where a thing is drawn now. */
  poseOf(iid: string): Pose | undefined;
  /** The middle of its box, or of its marker. */
  middleOf(iid: string): Vector3 | undefined;
  /** Undefined behind the camera. */
  toScreen(point: Vector3): { x: number; y: number } | undefined;
  /** Replaces the ghosts that were shown under that key. */
  showGhosts(key: string, ghosts: readonly Ghost[]): void;
  /** Moves the camera to take in those places. */
  frame(points: Vector3[]): void;
  /** Draws a frame, and gives it as a `data:` address. It has no labels and no buttons. */
  picture(type?: "image/png" | "image/jpeg"): string;

  /** One at a time, at the side. Showing the same `content` again only changes its title. */
  showPanel(panel: Panel): void;
  /** If that content is what is showing. */
  hidePanel(content: HTMLElement): void;
  addButton(label: string, onClick: () => void): HTMLButtonElement;
  /** On the status line, for some seconds. */
  say(text: string, tone?: Tone): void;
}

/** Something that plugs into edit mode. It is made once the catalogue and a first feed have come. */
export interface AddOn {
  tools?: Tool[];
  /** After `things`, `joins`, `outputs` and `status` have taken it in. The first has all there is. */
  onFeed?(feed: Feed): void;
  /** Before each picture, with the camera in place. */
  onFrame?(elapsedS: number): void;
  onSelection?(): void;
  /** A key that the tool in hand has not used. True if this has. */
  onKey?(event: KeyboardEvent): boolean;
  onOpen?(): void;
  onClose?(): void;
}
