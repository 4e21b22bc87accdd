// The interface is built from these alone. A string becomes a text node, never markup.

export type Child = Node | string | false | undefined;

function present(children: Child[]): (Node | string)[] {
  return children.filter((child) => child !== false && child !== undefined);
}

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...present(children));
  return element;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...present(children));
}

/** A stranger's words, kept from reordering or painting over those around them. */
export function quoted(text: string): HTMLElement {
  return el("bdi", "quoted", text);
}

export function button(
  className: string,
  onClick: () => void,
  ...children: Child[]
): HTMLButtonElement {
  const element = el("button", className, ...children);
  element.type = "button";
  element.addEventListener("click", onClick);
  return element;
}

export function field(type: string, label: string): HTMLInputElement {
  const element = el("input", "");
  element.type = type;
  element.ariaLabel = label;
  element.spellcheck = false;
  return element;
}

export function toggle(
  label: string,
  isOn: boolean,
  onChange: (isOn: boolean) => void,
): HTMLInputElement {
  const element = field("checkbox", label);
  element.role = "switch";
  element.checked = isOn;
  element.addEventListener("change", () => onChange(element.checked));
  return element;
}

/** Each option is its value, and then its words. */
export function dropdown(
  label: string,
  options: readonly (readonly [value: string, text: string])[],
  chosen: unknown,
  onChange: (value: string) => void = () => {},
): HTMLSelectElement {
  const items = options.map(([value, text]) => new Option(text, value, false, value === chosen));
  const element = el("select", "", ...items);
  element.ariaLabel = label;
  element.addEventListener("change", () => onChange(element.value));
  return element;
}

/** The Enter that ends a word in an input method, as for Japanese, does not count. */
export function onEnter(input: HTMLInputElement, act: () => void): void {
  input.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) act();
  });
}

export function meter(fraction: number): HTMLProgressElement {
  const element = el("progress", "");
  element.value = fraction;
  return element;
}

export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Calls `render` only with a value that differs from the last. For what arrives every tick. */
export function whenChanged<T>(render: (value: T) => void): (value: T) => void {
  let last: string | undefined;
  return (value) => {
    const current = JSON.stringify([value]);
    if (current !== last) render(value);
    last = current;
  };
}
