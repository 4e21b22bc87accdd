const SVG = "http://www.w3.org/2000/svg";

/** `path` is stroked in a square of 24. */
export function icon(path: string): SVGElement {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.classList.add("icon");
  picture.ariaHidden = "true";
  picture.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", path);
  return picture;
}
