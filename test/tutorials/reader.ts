// Someone at a terminal, in an empty folder, with `modyard` installed.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { INSTALL_ROOT } from "../../host/disk/install-root.ts";

/** `.ci/check-install` names an installed one. */
const COMMAND = process.env.MODYARD_COMMAND ?? join(INSTALL_ROOT, "dist/host/cli/main.js");

const SERVER = /^modyard (play|dev|serve|hub)\b/;
/** Each server's greeting ends with how to stop it. */
const READY = /Ctrl\+C/;
const ADDRESS = /http:\/\/127\.0\.0\.1:(\d+)[\w/]*/;
const USUAL_HUB = "127.0.0.1:6640";

async function download(url: URL): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave ${response.status}.`);
  return response.text();
}

/** Gets a page, and the scripts and styles that it names. */
async function visit(address: string): Promise<void> {
  const page = await download(new URL(address));
  const files = [...page.matchAll(/(?:src|href)="(\/[^"]+\.(?:js|css))"/g)];
  if (files.length === 0) throw new Error(`${address} is not Modyard's page.`);
  for (const [, path] of files) await download(new URL(path, address));
}

/**
 * It types commands as they are written, but for two things: a server gets a port that is free, and
 * opens no browser.
 */
export class Reader {
  readonly #root = mkdtempSync(join(tmpdir(), "modyard-tutorial-"));
  readonly #env;
  #cwd = join(this.#root, "work");
  /** Each command has a shell of its own, in which these are repeated. */
  readonly #exports: string[] = [];
  #server;
  /** A world remembers its hub's address, so a hub that is started again must have the same. */
  #hubPort = "0";

  constructor() {
    const bin = join(this.#root, "bin");
    for (const folder of [bin, this.#cwd]) mkdirSync(folder);
    symlinkSync(COMMAND, join(bin, "modyard"));
    this.#env = { PATH: bin + delimiter + process.env.PATH, HOME: join(this.#root, "home") };
  }

  save(file: string, text: string): void {
    const path = join(this.#cwd, file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }

  /** Gives what it printed, and throws if it fails. */
  async type(written: string): Promise<string> {
    const line = written.replaceAll(USUAL_HUB, `127.0.0.1:${this.#hubPort}`);
    const server = SERVER.exec(line)?.[1];
    if (server) return this.#start(server, line);
    if (line.startsWith("cd ")) this.#cwd = join(this.#cwd, line.slice("cd ".length));
    else if (line.startsWith("export ")) this.#exports.push(line);
    else {
      const script = ["exec 2>&1", ...this.#exports, line].join("\n");
      const running = promisify(execFile)("bash", ["-ec", script], this.#surroundings);
      const { stdout } = await running.catch((error) => {
        throw new Error(`${line}\nexited with ${error.code}:\n${error.stdout}`);
      });
      return stdout;
    }
    return "";
  }

  /** Presses Ctrl+C, if a server is running. */
  async interrupt(): Promise<void> {
    if (!this.#server) return;
    const { child, ended } = this.#server;
    this.#server = undefined;
    child.kill("SIGINT");
    const [code] = await ended;
    if (code !== 0) throw new Error(`Ctrl+C ended the server with ${code}.`);
  }

  async leave(): Promise<void> {
    await this.interrupt().finally(() => rmSync(this.#root, { recursive: true }));
  }

  get #surroundings() {
    return { cwd: this.#cwd, env: this.#env };
  }

  /** Looks at its page. A hub then runs on in its own terminal, and any other is stopped. */
  async #start(name: string, line: string): Promise<string> {
    const port = name === "hub" ? this.#hubPort : "0";
    const noBrowser = name === "play" || name === "dev" ? "--no-open" : "";
    const script = `exec ${line} --port ${port} ${noBrowser} 2>&1`;
    const child = spawn("bash", ["-c", script], this.#surroundings);
    const ended = once(child, "close");
    this.#server = { child, ended };

    let output = "";
    await new Promise<void>((resolve, reject) => {
      child.stdout.setEncoding("utf8").on("data", (text) => {
        output += text;
        if (READY.test(output)) resolve();
        // `dev` would wait for the mod to be mended.
        else if (output.includes(" error: ")) reject(new Error(`${line}\n${output}`));
      });
      void ended.then(() => reject(new Error(`${line}\nended early:\n${output}`)));
    });
    const [address, actualPort] = ADDRESS.exec(output);
    await visit(address);

    if (name === "hub") this.#hubPort = actualPort;
    else await this.interrupt();
    return output;
  }
}
