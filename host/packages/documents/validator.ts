// What the generated validators take and give.
import type { Kind } from "../../../kernel/formats/documents.ts";
import type { Mark } from "../../../kernel/formats/marks.ts";

/** The keywords that messages are written from. */
export interface Schema {
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  maxProperties?: number;
  properties?: Record<string, unknown>;
  additionalProperties?: unknown;
  propertyNames?: Schema;
  expected?: string;
  retired?: Record<string, string>;
  /** For each required key. */
  wanted?: Record<string, Schema & { description?: string }>;
}

export interface SchemaError {
  keyword: string;
  instancePath: string;
  params: Record<string, string | number>;
  parentSchema: Schema;
  data: unknown;
  /** Set when the error is about a key, in which case a `propertyNames` error follows it. */
  propertyName?: string;
}

export interface ValidatorContext {
  marked(pointer: string, value: unknown, mark: Mark): void;
  /** Called as errors are added. It may throw to stop the check. */
  failed(errors: SchemaError[]): void;
}

export type Validators = Record<
  Kind,
  { (this: ValidatorContext, value: unknown): boolean; errors?: SchemaError[] | null }
>;
