export { warmCells } from "./cells/warm-cells";
export { warmThings } from "./things/warm-things";
