export { referee } from "./referee";
export { show } from "./show";
export { setUp, welcome } from "./teams";
