export { fly } from "./fly";
export { show } from "./show";
export { wake } from "./wake";
