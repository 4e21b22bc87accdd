import type { Material, PerspectiveCamera } from "three";
import type { Held, OneShot } from "../../../../kernel/present/effects.ts";
import type { FieldValues } from "../../../runtime/frames/shown-fields.ts";
import { WIND_IN_STREET } from "../air/precipitation.ts";
import type { Air } from "../air/uniforms.ts";
import { documentsOf } from "../assets/content-lookup.ts";
import type { Library } from "../assets/library.ts";
import type { Batches } from "../batches.ts";
import { Beacons } from "./beacons.ts";
import { Decals } from "./decals.ts";
import { Guides } from "./guides.ts";
import { Particles } from "./particles.ts";

/** Particles, decals, lines, markers and beacons. */
export class Effects {
  readonly #particles = new Particles();
  readonly #decals = new Decals();
  readonly #guides = new Guides();
  readonly #beacons = new Beacons();

  /** One step of loading for each document. */
  steps(library: Library, air: Air): (() => Promise<void>)[] {
    const { content } = library;
    return [
      ...documentsOf(content, "particle").map(
        (one) => () => this.#particles.load(one, library, air),
      ),
      ...documentsOf(content, "decal").map((one) => () => this.#decals.load(one, library)),
    ];
  }

  liveryOf(decal: string): Material | undefined {
    return this.#decals.liveries.get(decal);
  }

  /** The world has jumped in time. */
  skip(): void {
    this.#particles.skip();
  }

  blow({ wind_east, wind_south }: FieldValues): void {
    this.#particles.wind.set(wind_east, 0, wind_south).multiplyScalar(WIND_IN_STREET);
  }

  start(shot: OneShot): void {
    if (shot.kind === "particles") this.#particles.burst(shot.id, shot.position, shot.direction);
    if (shot.kind === "decal") this.#decals.leave(shot.id, shot.position, shot.normal);
  }

  draw(batches: Batches, held: readonly Held[], elapsedS: number, camera: PerspectiveCamera): void {
    this.#decals.draw(batches, elapsedS);
    this.#guides.draw(batches, held, camera.position);
    this.#beacons.draw(batches, held, camera.position);
    this.#particles.draw(batches, held, elapsedS, camera);
  }
}
