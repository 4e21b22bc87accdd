// Chooses which things to draw, and how finely.
import { Frustum, Matrix4, type PerspectiveCamera, Sphere } from "three";
import { Allowance } from "./allowance.ts";
import type { Batches } from "./batches.ts";
import { MOD_FRAME } from "./limits.ts";
import { addFinished } from "./looks/finish.ts";
import type { Form, Forms } from "./looks/forms.ts";
import type { Level, Look } from "./looks/look.ts";
import type { Placed } from "./motion/things.ts";
import type { Report } from "./problems.ts";

/** Things farther off cast no shadow. */
const SHADOW_RANGE_M = 55;
/** A thing this far out of view may still throw its shadow into it, for each metre of its size. */
const SHADOW_THROW = 2.5;

const NEAR = { castsShadow: true };
const FAR = { castsShadow: false };

interface Sighting {
  placed: Placed;
  look: Look;
  level: Level;
  distanceM: number;
}

export class ThingDrawer {
  readonly #batches: Batches;
  readonly #forms: Forms;
  readonly #report: Report;
  readonly #frustum = new Frustum();
  readonly #sphere = new Sphere();
  readonly #scratch = new Matrix4();
  readonly #triangles = new Allowance(MOD_FRAME.triangles);
  readonly #instances = new Allowance(MOD_FRAME.instances);
  readonly #calls = new Allowance(MOD_FRAME.batches);
  /** With how many shapes each has. */
  readonly #formsInUse = new Map<Form, number>();

  constructor(batches: Batches, forms: Forms, report: Report) {
    this.#forms = forms;
    this.#batches = batches;
    this.#report = report;
  }

  draw(
    things: Iterable<Placed>,
    tick: number,
    camera: PerspectiveCamera,
    drawnElsewhere: ReadonlySet<number>,
  ): void {
    this.#scratch.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    this.#frustum.setFromProjectionMatrix(this.#scratch);
    const sightings: Sighting[] = [];
    for (const placed of things) {
      const sighting = this.#sight(placed, tick, camera);
      if (sighting && !drawnElsewhere.has(placed.id)) sightings.push(sighting);
    }
    sightings.sort((a, b) => a.distanceM - b.distanceM);

    for (const allowance of [this.#triangles, this.#instances, this.#calls]) allowance.reset();
    this.#formsInUse.clear();
    this.#forms.nextFrame();
    for (const { placed, look, level, distanceM } of sightings) {
      const form = this.#forms.of(placed, look, level, tick);
      if (!this.#affords(look.mod, form)) {
        this.#report(look.mod, "it has too much in view, so its farthest things are hidden.");
        continue;
      }
      const copy = distanceM - look.radiusM < SHADOW_RANGE_M ? NEAR : FAR;
      for (let part = 0; part < form.shapes.length; part++) {
        const matrix = placed.matrixOf(part, tick, this.#scratch);
        for (const shape of form.shapes[part])
          addFinished(this.#batches, shape, matrix, copy, placed);
      }
    }
  }

  #sight(placed: Placed, tick: number, camera: PerspectiveCamera): Sighting | undefined {
    const { look, root } = placed;
    if (!look || !root.hasPose) return undefined;
    const { position } = root.at(tick);
    const spreadM = placed.spreadM(tick);
    const distanceM = Math.max(0, position.distanceTo(camera.position) - spreadM);
    const level = look.levels.find(({ maxDistM }) => distanceM <= maxDistM);
    if (!level) return undefined;
    const reach = distanceM < SHADOW_RANGE_M ? SHADOW_THROW : 1;
    this.#sphere.set(position, look.radiusM * reach + spreadM);
    if (!this.#frustum.intersectsSphere(this.#sphere)) return undefined;
    return { placed, look, level, distanceM };
  }

  #affords(mod: string, form: Form): boolean {
    let shapes = this.#formsInUse.get(form);
    if (shapes === undefined) {
      shapes = form.shapes.flat().length;
      if (!this.#calls.take(mod, shapes)) return false;
      this.#formsInUse.set(form, shapes);
    }
    return this.#instances.take(mod, shapes) && this.#triangles.take(mod, form.triangles);
  }
}
