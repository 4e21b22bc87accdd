// A list to pick from, over everything else. It is how each word of a sentence is changed.
import { button, el, field, fill, quoted } from "../../ui/dom.ts";

export interface Choice<Value> {
  value: Value;
  label: string;
  detail?: string;
}

export interface Sheet<Value> {
  title: string;
  choices: Choice<Value>[];
  current?: Value;
  /** A long list then has a box to search it. */
  mayType?: boolean;
  /** For a value that no list could hold. `read` gives nothing while it is not valid. */
  other?: { element: HTMLElement; read(): Value | undefined };
}

const SEARCH_FROM = 12;
const PAGE = 200;

/** Undefined if it is closed with nothing picked. */
export function choose<Value>(sheet: Sheet<Value>): Promise<Value | undefined> {
  const { title, choices, current, mayType, other } = sheet;
  const dialog = el("dialog", "choice-sheet");
  const list = el("ul", "");
  const search = field("search", "Search the choices");
  let picked: Value | undefined;

  function pick(value: Value | undefined): void {
    picked = value;
    dialog.close();
  }

  function row({ value, label, detail }: Choice<Value>): HTMLElement {
    const element = button(
      "",
      () => pick(value),
      quoted(label),
      detail && el("small", "muted", quoted(detail)),
    );
    element.ariaCurrent = String(value === current);
    return el("li", "", element);
  }

  function show(count: number): void {
    const wanted = search.value.trim().toLowerCase();
    const found = choices.filter(({ label, detail }) =>
      `${label} ${detail ?? ""}`.toLowerCase().includes(wanted),
    );
    fill(
      list,
      ...found.slice(0, count).map(row),
      found.length > count &&
        el(
          "li",
          "",
          button("", () => show(count + PAGE), "Show more"),
        ),
      found.length === 0 && wanted !== "" && el("li", "muted", "Nothing matches."),
    );
  }

  const form = other && el("form", "", other.element, el("button", "primary", "Set"));
  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    const value = other?.read();
    if (value !== undefined) pick(value);
  });
  search.placeholder = "Search";
  search.addEventListener("input", () => show(PAGE));
  const header = el(
    "header",
    "",
    el("h2", "", quoted(title)),
    button("quiet", () => pick(undefined), "Cancel"),
  );
  dialog.ariaLabel = title;
  dialog.append(
    el("div", "", header, mayType && choices.length > SEARCH_FROM ? search : "", list, form ?? ""),
  );
  // A long press that opened it may end on the backdrop, so only a press that begins there closes it.
  dialog.addEventListener("pointerdown", ({ target }) => target === dialog && pick(undefined));
  // The game's own keys, Esc among them, are not for the world behind it.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  show(PAGE);
  document.body.append(dialog);
  dialog.showModal();
  (
    list.querySelector<HTMLElement>("[aria-current=true]") ??
    list.querySelector("button") ??
    form?.querySelector("input")
  )?.focus();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(picked);
    });
  });
}
