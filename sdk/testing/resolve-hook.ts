import type { ResolveHook } from "node:module";

/** Resolves the package's name as if from inside the package, where it means this installation. */
export const resolve: ResolveHook = (specifier, context, next) =>
  next(
    specifier,
    specifier.startsWith("modyard/") ? { ...context, parentURL: import.meta.url } : context,
  );
