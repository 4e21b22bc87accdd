import { Ajv2020 } from "ajv/dist/2020.js";
import { expect } from "vitest";
import { HUB_PATHS } from "../../../../host/packages/hub/api.ts";

// Strict, so that a keyword that is not JSON Schema's is an error.
const ajv = new Ajv2020();
let description: Promise<unknown> | undefined;

/** Fails unless the OpenAPI file says that the route may give this answer. */
export async function holdToDescription(url, { method, path, status, body, headers }) {
  description ??= fetch(url + HUB_PATHS.openApi).then((response) => response.json());
  const { paths, components } = await description;
  const template = Object.keys(paths).find((one) =>
    new RegExp(`^${one.replace(/\{\w+\}/g, "[^/]+")}$`).test(path.split("?")[0]),
  );
  const response = paths[template]?.[method.toLowerCase()]?.responses[status];
  expect(response, `${method} ${path} is not said to give ${status}`).toBeDefined();
  if (status === 304) return;
  if (response.$ref) expect(response.description).toContain(`\`${body.code}\``);
  const { content } = response.$ref ? components.responses.refusal : response;
  const { schema = true } = content[headers.get("content-type")];
  expect(ajv.validate(schema, body), ajv.errorsText()).toBe(true);
}
