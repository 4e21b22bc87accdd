export { obey } from "./obey";
export { ring } from "./ring";
export { slideDoors } from "./slide-doors";
export { supply } from "./supply";
export { trip } from "./trip";
export { warm } from "./warm";
