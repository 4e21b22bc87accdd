export { float } from "./floating/float";
export { launch } from "./floating/launch";
export { showSplashes } from "./floating/show-splashes";
export { showJets } from "./hydrants/show-jets";
export { spray } from "./hydrants/spray";
export { turnValves } from "./hydrants/turn-valves";
export { chart } from "./surface/chart";
export { publish } from "./surface/publish";
