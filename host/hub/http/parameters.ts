import Type, { type TSchema } from "typebox";
import {
  annotate,
  choice,
  object,
  optional,
  wholeNumber,
} from "../../../kernel/formats/schemas/building-blocks.ts";
import { hash, localName, modId } from "../../../kernel/formats/schemas/identifiers.ts";
import { version } from "../../../kernel/formats/schemas/mod.ts";
import { RELEASE_STATES } from "../../packages/hub/api.ts";

export const PATH_PARAMETERS: Record<string, TSchema> = {
  id: modId,
  version,
  hash,
  name: localName,
};

export const DEFAULT_PAGE_SIZE = 20;

const AFTER = "The `next` of the page before.";
const limit = optional(annotate(wholeNumber(1, 100), { default: DEFAULT_PAGE_SIZE }), "Page size.");

export const searchQuery = object(
  {
    q: optional(
      Type.String({ maxLength: 200 }),
      "Words that must all match. None lists every mod.",
    ),
    after: optional(Type.String({ maxLength: 64 }), AFTER),
    limit,
  },
  { additionalProperties: true },
);

export const queueQuery = object(
  {
    state: optional(choice(RELEASE_STATES, { default: "pending" }), "Which releases to list."),
    after: optional(Type.String({ pattern: "^[0-9]{0,9}$" }), AFTER),
    limit,
  },
  { additionalProperties: true },
);
