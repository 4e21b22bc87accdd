// Writes every `generated/` folder. Each step is a module in `steps/` with a default export.
import { readdirSync } from "node:fs";

for (const file of readdirSync(new URL("steps", import.meta.url)).sort()) {
  const step: { default: () => Promise<void> | void } = await import(`./steps/${file}`);
  await step.default();
}
