// What holds of a hub on any database. `npm test` runs it on PGlite, and conformance on PostgreSQL.
import { describe, onTestFinished } from "vitest";
import { emptied, startLocalHub } from "../local-hub.ts";
import { approvalTests } from "./approvals.ts";
import { auditTests } from "./audits.ts";
import { holdToDescription } from "./described.ts";
import { httpTests } from "./http.ts";
import { limitTests } from "./limits.ts";
import { migrationTests } from "./migrations.ts";
import { moderationTests } from "./moderation.ts";
import { nameTests } from "./names.ts";
import { searchTests } from "./search.ts";
import { uploadTests } from "./uploading.ts";

export function hubSuite(storeOf) {
  /** An empty hub for one test. Each of its answers is held to its OpenAPI file. */
  async function start(options = {}) {
    const hub = await startLocalHub({
      store: options.store ?? (await emptied(await storeOf())),
      observe: (answer) => holdToDescription(hub.url, answer),
      ...options,
    });
    onTestFinished(hub.close);
    return hub;
  }

  describe("uploading", () => uploadTests(start));
  describe("fixed limits", () => limitTests(start));
  describe("names", () => nameTests(start));
  describe("audits", () => auditTests(start));
  describe("moderation", () => moderationTests(start));
  describe("approvals", () => approvalTests(start));
  describe("search", () => searchTests(start));
  describe("HTTP", () => httpTests(start));
  describe("migrations", () => migrationTests(start));
}
