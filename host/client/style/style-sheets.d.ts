// A module imports its own style sheet, so that the two are loaded together.
declare module "*.css";
