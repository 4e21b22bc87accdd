import { Entity, log, migration } from "modyard/sdk";

export function useMigration(): void {
  const label = "probe:buoy.gone";
  const number = migration.formerNumber(Entity.WORLD, label, 2);
  const text = migration.formerText(Entity.WORLD, label);
  log(`from ${migration.fromVersion()} ${migration.had(Entity.WORLD, label)} ${number} "${text}"`);
}
