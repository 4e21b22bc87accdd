export { show } from "./show";
export { supply } from "./supply";
export { work } from "./work";
