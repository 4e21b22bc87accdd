export { changeAir } from "./air/change-air";
export { soakThings } from "./ground/soak-things";
export { weatherGround } from "./ground/weather-ground";
export { showLightning } from "./lightning/show-lightning";
export { strike } from "./lightning/strike";
export { blow } from "./wind/blow";
export { chooseSails } from "./wind/choose-sails";
export { mapExposure } from "./wind/map-exposure";
