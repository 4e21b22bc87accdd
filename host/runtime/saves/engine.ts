export { ENGINE_ID } from "../generated/engine-id.ts";
