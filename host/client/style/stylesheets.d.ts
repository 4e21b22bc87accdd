// The bundler takes a stylesheet that a module imports, and loads it with that module.
declare module "*.css";
