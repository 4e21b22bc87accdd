export { crash } from "./damage/crash";
export { decay } from "./damage/decay";
export { drive } from "./driving/drive";
export { park } from "./driving/park";
export { dress } from "./showing/dress";
export { show } from "./showing/show";
export { warm } from "./specs/spec-cache";
