export { helm } from "./helm";
export { show } from "./show";
