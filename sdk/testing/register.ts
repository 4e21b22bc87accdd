// Loaded before a mod's tests, so that they can import "modyard/testing" with no node_modules.
import { register } from "node:module";

register("./resolve-hook.js", import.meta.url);
