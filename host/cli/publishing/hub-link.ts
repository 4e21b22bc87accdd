// Calls to a hub that the user has named, as an author or a moderator.
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { isModId } from "../../../kernel/formats/grammar.ts";
import { newerFormatText } from "../../../kernel/formats/migrations.ts";
import type { AuditReport } from "../../audit/report.ts";
import { MAX_DOCUMENT_BYTES, parseDocument } from "../../packages/documents/parse.ts";
import { isRecord } from "../../packages/documents/pointer.ts";
import { quote } from "../../packages/documents/quote.ts";
import { HUB_PATHS, type HubInfo } from "../../packages/hub/api.ts";
import { reportLines } from "../auditing/report-lines.ts";
import { askHub, PATIENCE_MS } from "../installing/hub-request.ts";
import { usersHub } from "../installing/named-hub.ts";

/** An upload is sent, and then waits its turn, before the hub says a word. */
const UPLOAD_PATIENCE_MS = 10 * 60 * 1000;

/** It is about to be part of a path. */
export function checkModId(id: string): void {
  if (isModId(id)) return;
  const message = `${quote(id)} is not a mod's id: 2 to 32 lower-case letters, digits or "_".`;
  throw new InputError([fileError(id, "invalid-id", message)]);
}

/** Every method throws InputError. */
export class HubLink {
  readonly address: string;
  readonly #headers: Record<string, string>;

  constructor(flag: string | undefined, token?: string) {
    const address = usersHub(flag);
    if (address === undefined) {
      const message = "no hub is named. Give its address with --hub, or in MODYARD_HUB.";
      throw new InputError([fileError("--hub", "no-hub", message)]);
    }
    this.address = address;
    this.#headers = token === undefined ? {} : { Authorization: `Bearer ${token}` };
  }

  /** `send` is a zip, or a value to send as JSON. */
  async call<Answer>(method: string, path: string, send?: object): Promise<Answer> {
    const isZip = send instanceof Uint8Array;
    const type = send && { "Content-Type": isZip ? "application/zip" : "application/json" };
    const body = isZip ? (send as Uint8Array<ArrayBuffer>) : JSON.stringify(send);
    const bytes = await askHub({
      address: this.address,
      path,
      what: path,
      maxBytes: MAX_DOCUMENT_BYTES,
      patienceMs: isZip ? UPLOAD_PATIENCE_MS : PATIENCE_MS,
      init: { method, body, headers: { ...this.#headers, ...type } },
      inItsOwnWords: true,
    });
    const answer = parseDocument(this.address, bytes).parsed?.value;
    if (isRecord(answer)) return answer as Answer;
    throw this.notAHub();
  }

  async info(): Promise<HubInfo> {
    return this.#ofKind("hub", await this.call<HubInfo>("GET", HUB_PATHS.info));
  }

  async report(id: string, version: string): Promise<{ report: AuditReport; lines: string[] }> {
    const answer = await this.call<AuditReport>("GET", HUB_PATHS.report(id, version));
    const report = this.#ofKind("audit", answer);
    try {
      return { report, lines: reportLines(report) };
    } catch {
      throw this.notAHub();
    }
  }

  notAHub(): InputError {
    const message = "what answered there is not a Modyard hub. Check the address.";
    return new InputError([fileError(this.address, "bad-answer", message)]);
  }

  #ofKind<Answer extends { kind: string; format: number }>(kind: string, answer: Answer): Answer {
    if (answer.kind !== kind || !Number.isInteger(answer.format)) throw this.notAHub();
    if (answer.format === 1) return answer;
    const message = newerFormatText(kind, answer.format, 1);
    throw new InputError([fileError(this.address, "newer-format", message)]);
  }
}
