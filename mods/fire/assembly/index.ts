export { burn } from "./burning/burn";
export { detonate } from "./burning/detonate";
export { leak } from "./fuel/leak";
export { findWarm } from "./kindling/find-warm";
export { kindle } from "./kindling/kindle";
export { showCharring } from "./showing/show-charring";
export { showFlames } from "./showing/show-flames";
