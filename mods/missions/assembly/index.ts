export { offer } from "./offering/offer";
export { pay } from "./pay";
export { judge } from "./running/judge";
export { show } from "./showing/show";
