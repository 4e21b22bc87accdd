// Works whichever screen is showing without a mouse or a keyboard.

export function moveFocus(step: 1 | -1): void {
  const stops = [
    ...document.querySelectorAll<HTMLElement>(":is(button, input, select):enabled"),
  ].filter((stop) => stop.offsetParent !== null && !stop.closest("[inert]"));
  const current = stops.indexOf(document.activeElement as HTMLElement);
  stops.at(current < 0 ? 0 : (current + step) % stops.length)?.focus();
}

export function activateFocused(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.click();
}

/** Steps a slider, a number or a list of choices. On anything else it moves the focus. */
export function adjustFocused(step: 1 | -1): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLSelectElement) {
    focused.selectedIndex = (focused.selectedIndex + step + focused.length) % focused.length;
  } else if (focused instanceof HTMLInputElement && focused.type === "range") {
    focused.stepUp(step);
  } else if (focused instanceof HTMLInputElement && focused.type === "number") {
    focused.valueAsNumber += step;
  } else {
    moveFocus(step);
    return;
  }
  focused.dispatchEvent(new Event("change"));
}
