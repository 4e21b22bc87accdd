// The secret that moderators share.
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileError, InputError } from "../../kernel/formats/diagnostic.ts";
import { accessing, type Place, readFile } from "../disk/file-access.ts";
import { bearerIn, isSameSecret } from "../web/secrets.ts";

export const TOKEN_VARIABLE = "MODYARD_HUB_TOKEN";
const MAX_TOKEN_FILE_BYTES = 4096;

/** Without the space around it. Its error never quotes it. Throws InputError. */
function parseToken(label: string, text: string): string {
  const token = text.trim();
  if (/^[\x21-\x7e]{16,512}$/.test(token)) return token;
  const message = "a moderators' token is 16 to 512 characters of ASCII, with no spaces.";
  throw new InputError([fileError(label, "bad-token", message)]);
}

export function tokenFromEnvironment(): string | undefined {
  const text = process.env[TOKEN_VARIABLE];
  return text ? parseToken(TOKEN_VARIABLE, text) : undefined;
}

export function readToken(file: Place): string {
  return parseToken(file.label, new TextDecoder().decode(readFile(file, MAX_TOKEN_FILE_BYTES)));
}

/** Makes one the first time, in a file that only its owner can read. */
export function keptToken(file: Place): string {
  accessing(file.label, "write", () => {
    if (existsSync(file.path)) return;
    mkdirSync(dirname(file.path), { recursive: true });
    const token = randomBytes(32).toString("hex");
    writeFileSync(file.path, `${token}\n`, { flag: "wx", mode: 0o600, flush: true });
  });
  return readToken(file);
}

export function carriesToken(authorization: string | undefined, token: string): boolean {
  return isSameSecret(bearerIn(authorization), token);
}
