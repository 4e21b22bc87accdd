import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { newerFormatText } from "../../../kernel/formats/migrations.ts";
import type { Database } from "./database.ts";

// JSON is kept as text, because jsonb refuses "\u0000", which a stranger's title may hold. Keys that
// are paged have the collation "C", so that their order is the same on every server.
const FIRST_SCHEMA = `
  CREATE TABLE hub.identity (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    first_key text NOT NULL,
    secret text NOT NULL,
    rotations text NOT NULL DEFAULT '[]',
    sequence bigint NOT NULL DEFAULT 0,
    issued timestamptz NOT NULL DEFAULT now()
  );

  CREATE TABLE hub.blobs (
    hash text,
    part integer,
    data bytea NOT NULL,
    PRIMARY KEY (hash, part)
  );
  ALTER TABLE hub.blobs ALTER data SET STORAGE EXTERNAL;

  CREATE TABLE hub.mods (
    id text COLLATE "C" PRIMARY KEY,
    owner text NOT NULL,
    retired_keys text[] NOT NULL DEFAULT '{}',
    shown text
  );
  CREATE INDEX mods_shown ON hub.mods (id) WHERE shown IS NOT NULL;

  CREATE TABLE hub.releases (
    hash text PRIMARY KEY,
    number integer GENERATED ALWAYS AS IDENTITY,
    id text COLLATE "C" NOT NULL REFERENCES hub.mods,
    version text NOT NULL,
    blob text NOT NULL UNIQUE,
    bytes integer NOT NULL,
    signer text NOT NULL,
    manifest text NOT NULL,
    state text NOT NULL,
    reason text,
    erased boolean NOT NULL DEFAULT false,
    uploaded timestamptz NOT NULL DEFAULT now(),
    changed timestamptz NOT NULL DEFAULT now(),
    report text,
    job uuid,
    attempts integer NOT NULL DEFAULT 0,
    lease uuid,
    lease_ends timestamptz
  );
  CREATE UNIQUE INDEX releases_version ON hub.releases (id, split_part(version, '+', 1));
  CREATE INDEX releases_state ON hub.releases (state, number);
  CREATE INDEX releases_leased ON hub.releases (lease_ends) WHERE lease_ends IS NOT NULL;

  CREATE TABLE hub.recordings (
    release text REFERENCES hub.releases,
    name text,
    blob text NOT NULL,
    bytes integer NOT NULL,
    PRIMARY KEY (release, name)
  );
  CREATE INDEX recordings_blob ON hub.recordings (blob);

  CREATE TABLE hub.terms (
    term text COLLATE "C",
    rank integer,
    id text COLLATE "C",
    PRIMARY KEY (term, rank, id)
  );
  CREATE UNIQUE INDEX terms_of_mod ON hub.terms (id, term);
`;

/** A database's format is how many of these it has had. Add to the end, and never edit one. */
export const MIGRATIONS: readonly string[] = [FIRST_SCHEMA];

/** Any number will do that no other program on the server takes. This is "mody" in ASCII. */
const MIGRATION_LOCK = 0x6d6f6479;

/** All or nothing, and safe for hubs that start together. Throws InputError. */
export function migrateDatabase(
  database: Database,
  label: string,
  migrations = MIGRATIONS,
): Promise<void> {
  return database.transaction(async (sql) => {
    await sql.query(`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    const [{ format }] = await sql.query<{ format: number }>(`
      CREATE SCHEMA IF NOT EXISTS hub;
      CREATE TABLE IF NOT EXISTS hub.header (kind text PRIMARY KEY, format integer NOT NULL);
      INSERT INTO hub.header VALUES ('hub-database', 0) ON CONFLICT DO NOTHING;
      SELECT format FROM hub.header`);
    if (format > migrations.length) {
      const message = newerFormatText("hub database", format, migrations.length);
      throw new InputError([fileError(label, "newer-format", message)]);
    }
    for (const migration of migrations.slice(format)) await sql.query(migration);
    await sql.query("UPDATE hub.header SET format = $1", [migrations.length]);
  });
}
