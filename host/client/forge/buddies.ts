// Who else is building here, and whom the player lets change their work.
import "../style/inspector.css";
import type { Person } from "../../forge/protocol.ts";
import { button, el, quoted, toggle } from "../ui/dom.ts";
import type { AddOn, Editor } from "./editor.ts";
import { Redrawn } from "./inspector/redrawn.ts";

const ABOUT = "A buddy may move, wire and remove what you build. Everyone else can only look.";

function standing({ isPresent, isMyBuddy, namesMe }: Person): string {
  const mine = isMyBuddy ? "They may change your work." : "They can only look at your work.";
  const theirs = namesMe ? "You may change theirs." : "You can only look at theirs.";
  return `${isPresent ? "" : "Away. "}${mine} ${theirs}`;
}

export function buddiesAddOn(editor: Editor): AddOn {
  const list = new Redrawn("");
  const content = el("div", "inspector buddies", el("p", "muted", ABOUT), list.element);
  const opener = editor.addButton("Buddies", () => editor.showPanel({ title: "Buddies", content }));
  opener.hidden = true;

  async function name({ account }: Person, isBuddy: boolean): Promise<void> {
    const reply = await editor.ask({ kind: "buddy", account, isBuddy });
    if (!reply.ok) editor.say(reply.reason, "error");
    list.forget();
    await editor.refresh();
  }

  function row(person: Person): HTMLElement {
    const { builder } = person;
    const isBuddy = toggle(`${person.name} is my buddy`, person.isMyBuddy, (isOn) =>
      name(person, isOn),
    );
    const mayClear = editor.status.isOwner && builder !== undefined;
    return el(
      "li",
      "",
      el("span", "", quoted(person.name), el("small", "muted", standing(person))),
      el("label", "switch-target", "Buddy", isBuddy),
      mayClear &&
        button("quiet", () => editor.edit({ kind: "clear", builder }), "Clear their work"),
    );
  }

  return {
    onFeed({ status: { people, isOwner } }) {
      opener.hidden = people.length === 0;
      list.show([people, isOwner], () => [
        people.length > 0 ? el("ul", "", ...people.map(row)) : el("p", "", "Nobody else is here."),
      ]);
    },
  };
}
