export { Entity, EntityClass } from "./entity";
export { Field, Tile } from "./field";
export { log } from "./log";
export { Quat } from "./quat";
export { random } from "./random";
export { storage } from "./storage";
export { Vec3 } from "./vec3";
export { world } from "./world";
