export { ride } from "./ride";
export { show } from "./show";
export { supply } from "./supply";
