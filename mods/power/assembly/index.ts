export { obey } from "./obey";
export { slideDoors } from "./slide-doors";
export { supply } from "./supply";
export { trip } from "./trip";
export { warm } from "./warm";
