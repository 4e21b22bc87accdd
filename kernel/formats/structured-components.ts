/** The `core` components whose values have schemas of their own and stay in the catalogue. */
const STRUCTURED_COMPONENTS = [
  "light",
  "seat",
  "smart_object",
  "vehicle",
  "vpart",
  "weapon",
  "body",
  "outfit",
] as const;

export type StructuredComponent = (typeof STRUCTURED_COMPONENTS)[number];

export function isStructured(name: string): name is StructuredComponent {
  return STRUCTURED_COMPONENTS.includes(name as StructuredComponent);
}
