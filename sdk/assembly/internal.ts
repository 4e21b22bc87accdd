// For the code that `modyard build` generates. It may change in any release: mods import
// "modyard/sdk" instead.
export * from "./boundary/binding";
export * from "./boundary/columns";
export * from "./boundary/failure";
export * from "./boundary/scratch";
export * from "./boundary/values";
export * from "./generated/host";
