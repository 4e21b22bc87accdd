import { clamp } from "../../../../kernel/space/clamp.ts";
import { CONTROL_OF_CODE } from "../../input/bindings.ts";
import { isTyping } from "../../input/keyboard-mouse.ts";
import type { SimulationLink } from "../../page/simulation-link.ts";
import { button, el, field, onEnter } from "../dom.ts";
import { keycaps } from "../keycaps.ts";
import { type CommandContext, runCommand } from "./commands.ts";
import { ConsoleLog } from "./console-log.ts";
import { EntityList } from "./entity-list.ts";

/** The log, a command line, and entities' inputs and outputs. */
export class DevConsole {
  readonly element: HTMLElement;
  readonly log = new ConsoleLog();
  readonly #line = field("text", "Command");
  readonly #entities: EntityList;
  readonly #context: CommandContext;
  readonly #history: string[] = [];
  #recalled = 0;

  constructor(link: SimulationLink, close: () => void) {
    this.#entities = new EntityList(link, (command, needsValue) => {
      if (!needsValue) return void this.#run(command);
      this.#line.value = `${command} `;
      this.#line.focus();
    });
    this.#context = {
      link,
      clear: () => this.log.clear(),
      list: (text) => this.#entities.find(text),
    };
    this.#line.placeholder = 'Type a command, or "help"';
    onEnter(this.#line, () => this.#submit());
    this.#line.addEventListener("keydown", (event) => this.#recall(event));
    this.element = el(
      "section",
      "console",
      el(
        "header",
        "",
        el("h3", "", "Developer console"),
        button("quiet", close, "Close", keycaps("menu")),
      ),
      el("div", "console-main", this.log.element, this.#line),
      this.#entities.element,
    );
    // In any other field the console's key types a character, which on some keyboards is a letter.
    this.element.addEventListener("keydown", (event) => {
      if (!isTyping(event) || CONTROL_OF_CODE.get(event.code) !== "console") return;
      event.preventDefault();
      if (!event.repeat) close();
    });
  }

  onShow(): void {
    this.log.flush();
    this.#line.focus();
    if (!this.#entities.element.hidden) void this.#entities.find();
  }

  offerOnly(commands: string[]): void {
    this.#context.offered = commands;
    this.#entities.element.hidden = !commands.includes("list");
  }

  #submit(): void {
    const text = this.#line.value.trim();
    if (text === "") return;
    this.#recalled = this.#history.push(text);
    this.#line.value = "";
    void this.#run(text);
  }

  #recall(event: KeyboardEvent): void {
    if (event.isComposing || (event.key !== "ArrowUp" && event.key !== "ArrowDown")) return;
    event.preventDefault();
    const wanted = this.#recalled + (event.key === "ArrowUp" ? -1 : 1);
    this.#recalled = clamp(wanted, 0, this.#history.length);
    this.#line.value = this.#history[this.#recalled] ?? "";
  }

  async #run(command: string): Promise<void> {
    this.log.add({ kind: "command", text: `> ${command}` });
    const answer = await runCommand(command, this.#context);
    if (answer) this.log.add({ kind: "answer", text: answer });
  }
}
