// A PostgreSQL server of the tests' own, on loopback, in a temporary folder.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const DEBIAN_FOLDER = "/usr/lib/postgresql";

/** Debian keeps the server's programs off PATH. */
function program(name: string): string {
  const majors = existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER).map(Number) : [];
  return majors.length > 0 ? join(DEBIAN_FOLDER, String(Math.max(...majors)), "bin", name) : name;
}

/** PostgreSQL will not run as root, so its package makes a user for it. */
function account() {
  if (process.getuid?.() !== 0) return {};
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "postgres"])));
  return { uid, gid };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

function ready(server): Promise<void> {
  const lines: string[] = [];
  return new Promise((resolve, reject) => {
    server.on("exit", () => reject(new Error(`PostgreSQL ended:\n${lines.join("\n")}`)));
    createInterface({ input: server.stderr }).on("line", (line) => {
      lines.push(line);
      if (line.includes("ready to accept connections")) resolve();
    });
  });
}

export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), "modyard-postgres-"));
  const options = { ...account(), cwd: folder };
  if (options.uid) chownSync(folder, options.uid, options.gid);
  const setUp = [
    "-D",
    folder,
    "-U",
    "hub",
    "--auth=trust",
    "--no-sync",
    "--locale=C",
    "-E",
    "UTF8",
  ];
  execFileSync(program("initdb"), setUp, options);

  const port = await freePort();
  const listening = ["-h", "127.0.0.1", "-p", String(port), "-k", ""];
  const server = spawn(program("postgres"), ["-D", folder, "-F", ...listening], options);
  await ready(server);
  const client = (name: string, ...args: string[]) =>
    execFileSync(program(name), ["-h", "127.0.0.1", "-p", String(port), "-U", "hub", ...args]);
  let databases = 0;
  return {
    /** Runs one of PostgreSQL's client programs. */
    client,
    /** Makes an empty database, and gives its address. Like most, it sorts by a language's rules. */
    newDatabase(): string {
      const name = `hub${databases++}`;
      client("createdb", "-T", "template0", "--locale-provider=icu", "--icu-locale=en", name);
      return `postgres://hub@127.0.0.1:${port}/${name}`;
    },
    async stop() {
      server.kill("SIGINT");
      await once(server, "exit");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
