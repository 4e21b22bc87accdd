import { counted } from "../../../../kernel/formats/figures.ts";
import type { EntityPorts } from "../../../runtime/console/protocol.ts";
import type { SimulationLink } from "../../page/simulation-link.ts";
import { button, el, field, fill, quoted } from "../dom.ts";

/** Told of a command that the user has picked, and whether it still needs a value. */
type Pick = (command: string, needsValue: boolean) => void;

function entryOf(one: EntityPorts, pick: Pick): HTMLElement {
  const { entity, label, name, classId, distanceM, inputs, outputs, wires } = one;
  const inputButtons = inputs.map(([input, type]) => {
    const needsValue = type !== "void";
    const onClick = (): void => pick(`fire #${entity} ${input}`, needsValue);
    return button("chip", onClick, needsValue ? `${input}: ${type}` : input);
  });
  return el(
    "details",
    "",
    el(
      "summary",
      "",
      quoted(name ?? classId),
      el("span", "muted", `#${entity} · ${distanceM.toFixed(0)} m`),
    ),
    el("p", "muted", label.startsWith("#") ? classId : `${classId} · ${label}`),
    el("h3", "", inputs.length > 0 ? "Inputs: click to fire" : "No inputs"),
    el("div", "chips", ...inputButtons),
    el("h3", "", outputs.length > 0 ? "Outputs" : "No outputs"),
    el("p", "", outputs.join(", ")),
    wires.length > 0 && el("h3", "", "Wires"),
    ...wires.map(({ output, target, input }) =>
      el("p", "", quoted(`${output} → ${target} ${input}`)),
    ),
  );
}

/** Entities, nearest first, with their inputs, outputs and wires. */
export class EntityList {
  readonly #search = field("search", "Find entities");
  readonly #results = el("div", "entity-results");
  readonly element = el("aside", "entities", this.#search, this.#results);
  readonly #link: SimulationLink;
  readonly #pick: Pick;

  constructor(link: SimulationLink, pick: Pick) {
    this.#link = link;
    this.#pick = pick;
    this.#search.placeholder = "Find entities by name, id or class";
    this.#search.addEventListener("input", () => this.find());
  }

  async find(text = this.#search.value): Promise<void> {
    if (this.#search.value !== text) this.#search.value = text;
    const { total, nearest } = await this.#link.call("findEntities", text);
    const part = total > nearest.length ? `The nearest ${nearest.length} of ` : "";
    fill(
      this.#results,
      el("p", "muted", part + counted(total, "entity", "entities")),
      ...nearest.map((one) => entryOf(one, this.#pick)),
    );
  }
}
