// A thing's name and keyvalues, each edited as its type and bounds allow.
import type { EntryOf, KeyvalueSpec } from "../../../../kernel/formats/documents.ts";
import { MAX_KEYVALUE_ITEMS } from "../../../../kernel/formats/params.ts";
import type { IoValue } from "../../../../kernel/io/values.ts";
import { clamp } from "../../../../kernel/space/clamp.ts";
import { accessTo } from "../../../forge/access.ts";
import type { ThingView } from "../../../forge/protocol.ts";
import { valueText } from "../../../forge/sentences.ts";
import { own } from "../../../packages/documents/pointer.ts";
import { button, type Child, el, field, quoted, toggle } from "../../ui/dom.ts";
import { boundsOf, labelOf } from "../../ui/mods/setting-fields.ts";
import type { Wiring } from "../wiring/wiring.ts";
import { pickValue } from "./pickers.ts";
import { Redrawn } from "./redrawn.ts";
import { committing, typedField } from "./typed-field.ts";

/** Null takes the placement's own value away, which leaves the class's. */
type Change = (value: IoValue | IoValue[]) => void;

/** A list longer than this is the work of a program, and is only counted. */
const MAX_ITEMS_SHOWN = 64;

/** `radiusM` as "Radius", since its unit is beside its box. */
function titleOf(name: string, { unit }: KeyvalueSpec): string {
  const suffix = ` ${unit?.replace("/", "").toLowerCase()}`;
  const label = labelOf(name);
  return unit && label.endsWith(suffix) ? label.slice(0, -suffix.length) : label;
}

function setting(title: string, hint: string, ...controls: Child[]): Child[] {
  return [
    el("span", "", quoted(title), el("small", "muted", quoted(hint))),
    el("div", "controls", ...controls),
  ];
}

/** It is made anew for each thing that is inspected. */
export class KeyvalueFields {
  readonly element = el("section", "keyvalues", el("h3", "", "Settings"));
  readonly #wiring: Wiring;
  readonly #iid: string;
  readonly #rows = new Map<string, Redrawn>();

  constructor(wiring: Wiring, iid: string) {
    this.#wiring = wiring;
    this.#iid = iid;
  }

  update(): void {
    const { things, classes, status } = this.#wiring.editor;
    const thing = things.get(this.#iid);
    if (!thing) return;
    const { may } = accessTo(status, thing);
    const mayName = may === "own" && !status.isKids;
    // No keyvalue has an empty name.
    this.#row("").show([thing.name, mayName], () => this.#nameRow(thing, mayName));
    for (const [name, spec] of Object.entries(classes.get(thing.class)?.keyvalues ?? {})) {
      const mayChange =
        (may === "own" || may === "outward") && !(status.isKids && spec.type === "string");
      const placed = own(thing.kv, name);
      this.#row(name).show([placed, mayChange], () =>
        this.#keyvalueRow(thing, name, spec, mayChange),
      );
    }
    this.element.hidden = [...this.#rows.values()].every(({ element }) => !element.hasChildNodes());
  }

  #row(key: string): Redrawn {
    const row = this.#rows.get(key) ?? new Redrawn("keyvalue");
    if (!this.#rows.has(key)) this.element.append(row.element);
    this.#rows.set(key, row);
    return row;
  }

  #nameRow({ name }: ThingView, mayChange: boolean): Child[] {
    if (!mayChange) return name === undefined ? [] : setting("Name", "", quoted(name));
    const input = field("text", "Name");
    input.value = name ?? "";
    input.placeholder = "None";
    input.addEventListener("change", () => {
      const wanted = input.value.trim().replace(/\s+/g, "_");
      void this.#modify("", wanted === "" ? { unset: ["name"] } : { set: { name: wanted } });
    });
    return setting(
      "Name",
      "One wire can reach lamp1 and lamp2 together, by how their names start.",
      input,
    );
  }

  #keyvalueRow(thing: ThingView, name: string, spec: KeyvalueSpec, mayChange: boolean): Child[] {
    const title = titleOf(name, spec);
    const placed = own(thing.kv, name);
    const value = placed ?? spec.default;
    const hint = [spec.description, boundsOf(spec) && `(${boundsOf(spec)})`]
      .filter(Boolean)
      .join(" ");
    const change: Change = (next) => this.#set(name, next);
    const items = spec.array && Array.isArray(value) ? value : [];
    if (!mayChange || items.length > MAX_ITEMS_SHOWN)
      return setting(title, hint, quoted(this.#text(spec, value)));
    const reset =
      placed !== undefined && spec.type !== "bool" && button("quiet", () => change(null), "Reset");
    if (spec.array)
      return setting(title, hint, ...this.#list(thing, title, spec, items, change), reset);
    return setting(title, hint, this.#control(thing, title, spec, value, change), reset);
  }

  #text({ type, array, unit }: KeyvalueSpec, value: unknown): string {
    if (value === undefined || value === "" || (Array.isArray(value) && value.length === 0))
      return "None";
    const items = array && Array.isArray(value) ? value : [value];
    if (items.length > MAX_ITEMS_SHOWN) return `${items.length} values`;
    const texts = items.map((item) => valueText(item, type, this.#wiring.editor));
    return `${texts.join(", ")} ${unit ?? ""}`.trim();
  }

  #control(
    source: ThingView,
    title: string,
    spec: KeyvalueSpec,
    value: unknown,
    change: (value: IoValue) => void,
  ): HTMLElement {
    const { type } = spec;
    if (type === "bool") return el("label", "switch-target", toggle(title, value === true, change));
    if (type !== "id" && type !== "iid") {
      return committing(typedField(title, spec, value, !spec.array && type !== "string"), change);
    }
    const pick = async (): Promise<void> => {
      const input = { name: title, type, phrase: "" };
      const picked = await pickValue(this.#wiring, {
        input,
        source,
        target: "!self",
        current: value,
      });
      if (picked !== undefined) change(picked);
    };
    return button("", pick, quoted(this.#text({ type }, value)));
  }

  #list(
    thing: ThingView,
    title: string,
    spec: KeyvalueSpec,
    items: IoValue[],
    change: Change,
  ): Child[] {
    const {
      type,
      min = -Infinity,
      max = Infinity,
      minItems = 0,
      maxItems = MAX_KEYVALUE_ITEMS,
    } = spec;
    const rows = items.map((item, index) => {
      const label = `${title} ${index + 1}`;
      const remove = button("quiet remove", () => change(items.toSpliced(index, 1)), "✕");
      remove.ariaLabel = `Remove ${label}`;
      const control = this.#control(thing, label, spec, item, (next) =>
        change(items.with(index, next)),
      );
      return el("div", "item", control, items.length > minItems && remove);
    });
    const first = this.#wiring.fitting.firstValue(
      { name: title, type, phrase: "" },
      thing,
      "!self",
    );
    const next = items.at(-1) ?? (typeof first === "number" ? clamp(first, min, max) : first);
    if (next === undefined || items.length >= Math.min(maxItems, MAX_ITEMS_SHOWN)) return rows;
    const added = Array.from({ length: Math.max(1, minItems - items.length) }, () => next);
    return [...rows, button("", () => change([...items, ...added]), "Add")];
  }

  #set(name: string, value: IoValue | IoValue[]): void {
    if (value !== null) {
      void this.#modify(name, { set: { kv: { [name]: value } } });
      return;
    }
    const { [name]: _, ...kv } = this.#wiring.editor.things.get(this.#iid)?.kv ?? {};
    void this.#modify(name, { unset: ["kv"], ...(Object.keys(kv).length > 0 && { set: { kv } }) });
  }

  async #modify(row: string, change: Pick<EntryOf<"modify">, "set" | "unset">): Promise<void> {
    await this.#wiring.editor.edit({
      kind: "apply",
      entries: [{ op: "modify", target: this.#iid, ...change }],
    });
    this.#row(row).forget();
    this.update();
  }
}
