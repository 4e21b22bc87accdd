// Other players' names, over their heads.
import { Color, MathUtils, Ray, type Vector3 } from "three";
import type { Person } from "../../render/people/person.ts";
import type { WorldRenderer } from "../../render/world-renderer.ts";
import { el, setText } from "../../ui/dom.ts";
import { screenPlaceOf } from "../../ui/overlay/screen-place.ts";

const FADE_M = { from: 25, to: 50 };
const OVER_THE_HEAD_M = 0.16;
/** A tag is about this size, in ems of the page, with its width by the letter. */
const SIZE = { height: 1.5, letter: 0.5, padding: 1, widest: 11 };
/** One that would have to be lifted over more tags than this is left out. */
const MAX_STACK = 3;
/** Each frame, this many are checked for a wall between, besides any that are new. */
const SIGHTINGS_PER_FRAME = 2;

interface Tag {
  element: HTMLElement;
  isBehindWall: boolean;
  checkedFrame: number;
}

interface Box {
  x: number;
  y: number;
  width: number;
}

export class NameTags {
  readonly #layer = el("div", "name-tags");
  readonly #tags = new Map<Person, Tag>();
  #frame = 0;
  #emPx = 0;

  constructor() {
    const measure = (): void => {
      this.#emPx = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    };
    measure();
    addEventListener("resize", measure);
  }

  /** After each picture. `own` is the local player's entity. */
  follow(renderer: WorldRenderer, own: number | undefined): void {
    const { camera, canvas, sights } = renderer;
    // Straight over the picture, and so behind everything else.
    if (!this.#layer.isConnected) canvas.after(this.#layer);
    const near = [...sights.people.players]
      .filter(({ view }) => view.entity !== own)
      .map((person) => ({ person, head: person.figure.crown }))
      .map((one) => ({ ...one, distanceM: one.head.distanceTo(camera.position) }))
      .filter(({ distanceM }) => distanceM < FADE_M.to)
      .sort((a, b) => a.distanceM - b.distanceM);
    this.#keepOnly(near.map(({ person }) => person));

    const staleFrame = ++this.#frame - Math.ceil(near.length / SIGHTINGS_PER_FRAME);
    const taken: Box[] = [];
    for (const { person, head, distanceM } of near) {
      const tag = this.#tagOf(person);
      if (tag.checkedFrame <= staleFrame) this.#lookFor(tag, head, renderer);
      const place = screenPlaceOf([head.x, head.y + OVER_THE_HEAD_M, head.z], camera);
      const isSeen = place.bearingRad === undefined && !tag.isBehindWall;
      const box = isSeen ? this.#roomFor(person.view.name, place, taken) : undefined;
      const { element } = tag;
      const { name, team } = person.view;
      setText(element, name);
      element.hidden = !box;
      if (!box) continue;
      element.style.borderColor = team ? new Color(...team.colour).getStyle() : "";
      element.style.opacity = (1 - MathUtils.smoothstep(distanceM, FADE_M.from, FADE_M.to)).toFixed(
        2,
      );
      element.style.transform = `translate(${box.x.toFixed(1)}px, ${box.y.toFixed(1)}px)`;
    }
  }

  #keepOnly(people: Person[]): void {
    for (const [person, { element }] of this.#tags) {
      if (people.includes(person)) continue;
      element.remove();
      this.#tags.delete(person);
    }
  }

  #tagOf(person: Person): Tag {
    const known = this.#tags.get(person);
    if (known) return known;
    const tag = { element: el("bdi", "name-tag"), isBehindWall: false, checkedFrame: -Infinity };
    this.#layer.append(tag.element);
    this.#tags.set(person, tag);
    return tag;
  }

  /** Only the base world hides a name, so that one shows from inside a car. */
  #lookFor(tag: Tag, head: Vector3, { camera, sights }: WorldRenderer): void {
    const towards = head.clone().sub(camera.position);
    const distanceM = towards.length();
    const wall = sights.obstacles.meet(new Ray(camera.position, towards.normalize()), distanceM);
    tag.isBehindWall = wall !== undefined;
    tag.checkedFrame = this.#frame;
  }

  /** In pixels. A farther player's goes over a nearer one's that it would cover. */
  #roomFor(name: string, place: { x: number; y: number }, taken: Box[]): Box | undefined {
    const heightPx = SIZE.height * this.#emPx;
    const box = {
      x: ((1 + place.x) * innerWidth) / 2,
      y: ((1 - place.y) * innerHeight) / 2,
      width: Math.min(SIZE.padding + SIZE.letter * name.length, SIZE.widest) * this.#emPx,
    };
    const isInTheWay = ({ x, y, width }: Box): boolean =>
      Math.abs(x - box.x) < (width + box.width) / 2 && Math.abs(y - box.y) < heightPx - 1;
    for (let lifts = 0; lifts <= MAX_STACK; lifts++) {
      const under = taken.find(isInTheWay);
      if (!under) return taken[taken.push(box) - 1];
      box.y = under.y - heightPx;
    }
    return undefined;
  }
}
