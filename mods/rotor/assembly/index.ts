export { fly } from "./fly";
export { warm } from "./rotor-spec";
export { show } from "./show";
export { wake } from "./wake";
