// Writes every `generated/` folder, or runs only the steps named: `npm run generate -- bundle`.
// Each step is a module in `steps/` with a default export.

/** Later steps import what earlier ones write. */
const STEPS = ["abi", "engine-id", "schemas", "web-client", "town", "bundle"];

const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : STEPS) {
  if (!STEPS.includes(name)) throw new Error(`No step "${name}". Try: ${STEPS.join(", ")}`);
  const step: { default: () => Promise<void> | void } = await import(`./steps/${name}.ts`);
  await step.default();
}
