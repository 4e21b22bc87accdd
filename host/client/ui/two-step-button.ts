import { button } from "./dom.ts";

/** For what cannot be undone. The first press only asks, and looking away withdraws the question. */
export function twoStepButton(label: string, question: string, act: () => void): HTMLButtonElement {
  let isAsking = false;
  const setAsking = (isSo: boolean): void => {
    isAsking = isSo;
    element.textContent = isSo ? question : label;
    element.classList.toggle("error", isSo);
  };
  const press = (): void => {
    if (isAsking) act();
    setAsking(!isAsking);
  };
  const element = button("quiet", press, label);
  element.addEventListener("blur", () => setAsking(false));
  return element;
}
