export { collect } from "./lineside/collect";
export { interlock } from "./lineside/interlock";
export { show } from "./showing/show";
export { signpost } from "./showing/signpost";
export { survey } from "./track/survey";
export { arrive } from "./trains/arrive";
export { run } from "./trains/run";
