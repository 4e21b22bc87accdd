// What a builder may place and have said, and which mods each thing stands on.
import type { ClassDocument } from "../../kernel/formats/documents.ts";
import { namespaceOf } from "../../kernel/formats/names.ts";
import { permitsLine } from "../../kernel/formats/rules.ts";
import type { WorldState } from "../../kernel/state/world-state.ts";
import type { ClassType } from "../../kernel/vocabulary/types.ts";
import type { LoadedWorld } from "../packages/world/activate.ts";
import type { ClassListing, ForgeCatalogue, LineListing } from "./protocol.ts";

function sortOf(
  state: WorldState,
  type: ClassType,
  { parts = [] }: ClassDocument,
): ClassListing["sort"] {
  if (parts.length > 0) return "object";
  return state.switchboard.portsOf(type).logic === undefined ? "zone" : "logic";
}

function listClasses(state: WorldState, { modSet, mods }: LoadedWorld): ClassListing[] {
  const titles = new Map(mods.map(({ manifest: { value } }) => [value.id, value.title]));
  return modSet.catalogue.ofKind("class").flatMap(({ id, description, abstract }) => {
    const resolved = modSet.catalogue.resolvedClass(id);
    const type = state.vocabulary.classes.find(id);
    if (abstract || !resolved || !type) return [];
    const { io = {}, keyvalues = {}, variants = {}, parts = [] } = resolved;
    return {
      id,
      ...(description && { description }),
      modTitle: titles.get(namespaceOf(id)) ?? "",
      sort: sortOf(state, type, resolved),
      io,
      keyvalues,
      variants: Object.keys(variants),
      parts: parts.map(({ name }) => name),
    };
  });
}

function listLines({ modSet: { catalogue, rules } }: LoadedWorld): LineListing[] {
  const permitted = catalogue.ofKind("line").filter((line) => permitsLine(rules, line));
  return permitted.map(({ id, text, speaker }) => {
    const voices = [speaker].flat();
    return { id, text, voices: voices.includes("*") ? [] : voices };
  });
}

export class Stock {
  readonly listing: ForgeCatalogue;
  readonly classes: ReadonlyMap<string, ClassListing>;
  readonly voices: ReadonlySet<string>;
  readonly #state: WorldState;
  readonly #ids: ReadonlySet<string>;

  constructor(state: WorldState, loaded: LoadedWorld) {
    const { catalogue } = loaded.modSet;
    const [classes, lines] = [listClasses(state, loaded), listLines(loaded)];
    const concepts = catalogue.ofKind("concept").map(({ id, desc }) => ({ id, description: desc }));
    const canSpeak = state.vocabulary.components.find("speaker")?.provider !== undefined;
    this.listing = { classes, lines, concepts, canSpeak };
    this.classes = new Map(classes.map((one) => [one.id, one]));
    this.voices = new Set(lines.flatMap(({ voices }) => voices));
    this.#state = state;
    this.#ids = new Set(catalogue.ids);
  }

  defines(id: string): boolean {
    return this.#ids.has(id);
  }

  /** The mod that carries power along links. */
  get linkProvider(): string | undefined {
    return this.#state.vocabulary.components.find("powered")?.provider?.id;
  }

  /**
   * The mods that give the class's inputs and outputs their behaviour, or that drive it. One with
   * no body is nothing without them all.
   */
  providersOf(classId: string, ports: ReadonlySet<string>): string[] {
    const type = this.#state.vocabulary.classes.find(classId);
    const isBodiless = this.classes.get(classId)?.sort !== "object";
    return [...(type?.components.keys() ?? [])].flatMap(
      ({ provider, document: { io, allows } }) => {
        const isWired = Object.keys({ ...io?.inputs, ...io?.outputs }).some((one) =>
          ports.has(one),
        );
        const isDriven = allows?.includes("kinematic") || allows?.includes("joint");
        return provider && (isWired || isDriven || isBodiless) ? provider.id : [];
      },
    );
  }
}
