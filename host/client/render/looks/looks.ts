import type { ClassDocument } from "../../../../kernel/formats/documents.ts";
import { withCommas } from "../../../../kernel/formats/figures.ts";
import { namespaceOf } from "../../../../kernel/formats/names.ts";
import type { Thing } from "../../../runtime/frames/frame.ts";
import { Allowance } from "../allowance.ts";
import type { Library } from "../assets/library.ts";
import { MOD_VARIANTS } from "../limits.ts";
import { type Look, LookBuilder } from "./look.ts";
import type { Surfaces } from "./surfaces.ts";

/** The look of every class and variant, made before play so that a spawn never waits. */
export class Looks {
  readonly #byClass = new Map<string, Map<string | undefined, Look>>();
  #variants = new Allowance(MOD_VARIANTS);

  /** One step of loading for each class. */
  steps(library: Library, surfaces: Surfaces): (() => Promise<void>)[] {
    return this.#stepsFor([...library.content.classes.values()], library, surfaces);
  }

  /** For the classes of mods that have changed. */
  stepsAgain(library: Library, surfaces: Surfaces, mods: string[]): (() => Promise<void>)[] {
    const classes = [...library.content.classes.values()];
    const changed = classes.filter(({ id }) => mods.includes(namespaceOf(id)));
    this.#variants = new Allowance(MOD_VARIANTS);
    return this.#stepsFor(changed, library, surfaces);
  }

  #stepsFor(
    classes: ClassDocument[],
    library: Library,
    surfaces: Surfaces,
  ): (() => Promise<void>)[] {
    const placeable = classes.filter((one) => !one.abstract);
    return placeable.map((source) => async () => {
      const looks = new Map<string | undefined, Look>();
      for (const variant of [undefined, ...Object.keys(source.variants ?? {})]) {
        if (variant !== undefined && !this.#variants.take(namespaceOf(source.id))) {
          const limit = withCommas(MOD_VARIANTS);
          library.report(source.id, `the mod has over ${limit} variants, so these look alike.`);
          break;
        }
        looks.set(variant, await new LookBuilder(library, surfaces, source, variant).build());
      }
      this.#byClass.set(source.id, looks);
    });
  }

  /** Undefined for what neither shows nor shines. */
  of({ classId, variant }: Pick<Thing, "classId" | "variant">): Look | undefined {
    const looks = this.#byClass.get(classId);
    const look = looks?.get(variant) ?? looks?.get(undefined);
    return look?.levels.length || look?.source.components?.light ? look : undefined;
  }
}
