export { switchPhotocells } from "./sky/switch-photocells";
export { turnSky } from "./sky/turn-sky";
export { moveTide } from "./tide/move-tide";
export { keepTime } from "./time/keep-time";
export { turnLeaves } from "./time/turn-leaves";
