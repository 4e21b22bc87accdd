// A level of detail as one thing shows it now: dented, in its livery, and with the parts that are
// still together welded, so that a thing of twenty parts takes three draw calls.
import { type Material, Matrix4 } from "three";
import { Allowance } from "../allowance.ts";
import { nameOf } from "../assets/tame-material.ts";
import { REWORK } from "../limits.ts";
import type { Placed } from "../motion/things.ts";
import { bake, type Shape, trianglesOf } from "./bake.ts";
import { dented } from "./dents.ts";
import { PAINT } from "./finish.ts";
import { liveryOver } from "./livery.ts";
import type { Level, Look } from "./look.ts";

/** A welded part's shapes are among the first part's. */
export type Form = Pick<Level, "shapes" | "triangles">;

/** Fewer shapes than this are not worth welding. */
const WELD_FROM = 5;
/** Of any number in two parts' matrices. */
const TOGETHER = 0.002;
/** What keeping a shape costs, in triangles. */
const SHAPE_COST = 200;
const KEEP_FRAMES = 300;
const IN_PLACE = new Matrix4();

type Standing = "welded" | "posed" | "apart";

interface Kept {
  form: Form;
  mod: string;
  usedFrame: number;
}

export class Forms {
  readonly #liveryOf: (id: string) => Material | undefined;
  readonly #kept = new Map<Level, Map<string, Kept>>();
  /** What a thing goes on showing while its mod cannot afford a new form. */
  readonly #latest = new WeakMap<Placed, { level: Level; layout: string; form: Form }>();
  /** Triangles that each mod has had made lately. A frame pays some off. */
  readonly #debts = new Map<string, number>();
  readonly #held = new Allowance(REWORK.heldTriangles);
  readonly #scratch = new Matrix4();
  #frame = 0;

  constructor(liveryOf: (id: string) => Material | undefined) {
    this.#liveryOf = liveryOf;
  }

  nextFrame(): void {
    this.#frame++;
    for (const [mod, debt] of this.#debts)
      this.#debts.set(mod, Math.max(0, debt - REWORK.trianglesPerFrame));
    for (const [level, forms] of this.#kept) {
      for (const [key, { form, mod, usedFrame }] of forms) {
        if (this.#frame - usedFrame <= KEEP_FRAMES) continue;
        forms.delete(key);
        this.#held.giveBack(mod, form.triangles);
      }
      if (forms.size === 0) this.#kept.delete(level);
    }
  }

  of(placed: Placed, look: Look, level: Level, tick: number): Form {
    const { dents = [], livery = "" } = placed.finish ?? {};
    const welds = level.calls >= WELD_FROM;
    const isAsMade = !welds && dents.length === 0 && livery === "";
    if (isAsMade || level.triangles > REWORK.modelTriangles) return level;

    const standings = this.#standings(placed, level, tick);
    const layout = standings.join();
    const key = [
      layout,
      livery,
      dents.map(({ point, push, radiusM }) => [point, push, radiusM]),
    ].join(" ");
    const forms = this.#kept.get(level) ?? new Map<string, Kept>();
    this.#kept.set(level, forms);
    const kept = forms.get(key) ?? this.#make(placed, look, level, standings);
    if (!kept) {
      const latest = this.#latest.get(placed);
      return latest?.level === level && latest.layout === layout ? latest.form : level;
    }
    kept.usedFrame = this.#frame;
    forms.set(key, kept);
    this.#latest.set(placed, { level, layout, form: kept.form });
    return kept.form;
  }

  #standings(placed: Placed, level: Level, tick: number): Standing[] {
    const { elements } = placed.root.at(tick).matrix;
    const isFirstPosed = placed.posed.has(0);
    return level.shapes.map((_, part) => {
      if (placed.posed.has(part)) return "posed";
      const own = placed.matrixOf(part, tick, this.#scratch).elements;
      const isTogether = own.every((value, lane) => Math.abs(value - elements[lane]) < TOGETHER);
      return isTogether && !isFirstPosed ? "welded" : "apart";
    });
  }

  #make({ finish }: Placed, look: Look, level: Level, standings: Standing[]): Kept | undefined {
    const { mod } = look;
    const debt = this.#debts.get(mod) ?? 0;
    if (
      debt > REWORK.trianglesAtOnce ||
      this.#held.left(mod) < REWORK.trianglesAtOnce + REWORK.splits
    )
      return undefined;

    const splits = { left: REWORK.splits };
    const livery = finish?.livery === undefined ? undefined : this.#liveryOf(finish.livery);
    const reworked = (shape: Shape, standing: Standing): Shape[] => {
      // A dent stays where it is in the class's frame, so it would whirl round on a wheel.
      const dents = standing === "posed" ? [] : (finish?.dents ?? []);
      const geometry = dented(shape.geometry, dents, splits);
      const own = geometry === shape.geometry ? shape : { ...shape, geometry };
      if (!livery || nameOf(shape.material) !== PAINT) return [own];
      return [own, { geometry: liveryOver(geometry, look.bounds), material: livery }];
    };
    const welded = level.shapes.flatMap((shapes, part) =>
      standings[part] === "welded" ? shapes : [],
    );
    const shapes = level.shapes.map((own, part) => {
      const isWelded = standings[part] === "welded";
      if (isWelded && part > 0) return [];
      const before = isWelded ? bake(welded.map((shape) => ({ ...shape, matrix: IN_PLACE }))) : own;
      return before.flatMap((shape) => reworked(shape, standings[part]));
    });
    const triangles = shapes.flat().reduce((sum, { geometry }) => sum + trianglesOf(geometry), 0);
    this.#debts.set(mod, debt + triangles + SHAPE_COST * level.calls);
    if (!this.#held.take(mod, triangles)) return undefined;
    return { form: { shapes, triangles }, mod, usedFrame: this.#frame };
  }
}
