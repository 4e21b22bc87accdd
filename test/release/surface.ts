// What programs may be written against, a line for each name. The SDK's are in test/sdk/public-names.txt.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import type { HostInterface } from "../../host/api/abi/declaration.ts";
import { qualifiedName } from "../../host/api/abi/declaration.ts";
import { INTERFACES } from "../../host/api/interfaces.ts";
import { programFor } from "../../host/cli/program.ts";
import { Terminal } from "../../host/cli/terminal.ts";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";
import { apiApp } from "../../host/hub/http/api.ts";
import * as sandbox from "../../host/sandbox/index.ts";
import * as testing from "../../sdk/testing/index.ts";

function hostFunctions() {
  return Object.entries<HostInterface>(INTERFACES).flatMap(([name, { functions }]) =>
    Object.entries(functions).flatMap(([member, { params, result, capabilities }]) => {
      const types = params.map(([, type]) => type).join(", ");
      const call = `import ${qualifiedName(name)} ${member}(${types}) -> ${result ?? "nothing"}`;
      return (capabilities ?? ["no capability"]).map((needed) => `${call} with ${needed}`);
    }),
  );
}

function commandsUnder(command: Command, above = ""): string[] {
  const line = above + command.name();
  return [
    line,
    ...command.options.map(({ long }) => `${line} ${long}`),
    ...command.commands.flatMap((inner) => commandsUnder(inner, `${line} `)),
  ];
}

function packageExports() {
  const { exports } = JSON.parse(readFileSync(join(INSTALL_ROOT, "package.json"), "utf8"));
  const schemas = readdirSync(join(INSTALL_ROOT, "sdk/generated/schemas"));
  return [
    ...Object.keys(exports),
    ...Object.keys(sandbox).map((name) => `./sandbox ${name}`),
    ...Object.keys(testing).map((name) => `./testing ${name}`),
    ...schemas.map((file) => `./schemas/${file}`),
  ].map((name) => `export ${name}`);
}

function hubRoutes() {
  // No handler runs, so an empty service will do.
  const { routes } = apiApp({ limits: {}, store: {} });
  return routes
    .filter(({ method }) => method !== "ALL")
    .map(({ method, path }) => `route ${method} ${path}`);
}

export function publicSurface() {
  const lines = [
    ...hostFunctions(),
    ...commandsUnder(programFor(new Terminal({ cwd: INSTALL_ROOT }))),
    ...packageExports(),
    ...hubRoutes(),
  ];
  return [...new Set(lines)].sort();
}
