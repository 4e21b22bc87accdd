export { default } from "../host/api/costliest-calls.ts";
