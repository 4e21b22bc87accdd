// What the owner can type while the server runs.

import type { Lockfile } from "../../../kernel/formats/documents.ts";
import { sharedLockOf } from "../../net/invited-world.ts";
import { didYouMean } from "../../packages/documents/nearest.ts";
import { fireAt } from "../../runtime/console/entity-finder.ts";
import { listGamemodes, setGamemode } from "../../runtime/console/gamemodes.ts";
import { type Member, nameKey } from "../../server/members.ts";
import type { Outcome } from "../outcome.ts";
import { addMod, removeMod } from "../packages/mod-list.ts";
import type { Terminal } from "../terminal.ts";
import type { Hosting } from "./hosting.ts";
import { labelOf } from "./news-lines.ts";

interface OwnerCommand {
  /** For people, and as a pattern for the rest of the line. */
  takes?: [usage: string, pattern: RegExp];
  does: string;
  /** Gives the lines of its answer. It may throw InputError. */
  run(hosting: Hosting, args: string[], terminal: Terminal): string[] | Promise<string[]>;
}

const NOBODY = -1;

export function linkLines(hosting: Hosting): string[] {
  const [invite, ...others] = hosting.linksFor("invite");
  return [
    `Invite link: ${invite}`,
    ...others.map((link) => `         or: ${link}`),
    `Your own link, which is not for sharing: ${hosting.linksFor("owner")[0]}`,
  ];
}

function memberLine(member: Member): string {
  const { isOwner, connection, pingMs } = member;
  const line = connection ? pingMs !== undefined && `${pingMs} ms` : "away";
  return [labelOf(member), isOwner && "owner", line].filter(Boolean).join(", ");
}

function list({ room }: Hosting): string[] {
  const kicked = room.door.guests.filter(({ standing }) => standing === "kicked");
  return [
    `${room.members.length} of ${room.maxPlayers} places are taken.`,
    ...room.members.map(memberLine),
    ...kicked.map(({ name }) => `Kicked: ${JSON.stringify(name)}`),
  ];
}

/** With or without the quotes that `list` puts round it. */
function isCalled(wanted: string): (one: { name: string }) => boolean {
  return ({ name }) =>
    [name, JSON.stringify(name)].some((spelling) => nameKey(spelling) === nameKey(wanted));
}

/** A number always means the number, whatever anyone has called themselves. */
function kick({ room }: Hosting, [who]: string[]): string[] {
  const [, digits] = /^#?(\d+)$/.exec(who) ?? [];
  const member = room.members.find(
    digits ? ({ slot }) => slot + 1 === Number(digits) : isCalled(who),
  );
  return [member ? room.kick(member.slot) : `Nobody here is ${who}. Try "list".`];
}

function pardon({ room: { door } }: Hosting, [who]: string[]): string[] {
  const guest = door.guests.filter(isCalled(who)).findLast(({ standing }) => standing === "kicked");
  if (!guest) return [`Nobody called ${who} has been kicked. Try "list".`];
  door.setStanding(guest, "guest");
  return [`${JSON.stringify(guest.name)} may come back, by the invite link.`];
}

function renew(hosting: Hosting, [owner]: string[]): string[] {
  if (owner) hosting.room.renewOwner();
  else hosting.room.renewInvite();
  const effect = owner
    ? "Whoever came by your old link is now a guest."
    : "The old invite link now works only for those who are here.";
  return [effect, ...linkLines(hosting)];
}

function gamemode({ room: { world, loaded } }: Hosting, [started, stop]: string[]): string[] {
  if (started || stop) return [setGamemode(world, started ?? null)];
  const lines = listGamemodes(world, loaded, NOBODY).map(({ id, state }) => `${id}: ${state}`);
  return lines.length > 0 ? lines : ["This world has no gamemodes."];
}

async function edit(
  hosting: Hosting,
  command: (path: string, running: Lockfile) => Promise<Outcome>,
): Promise<string[]> {
  const running = sharedLockOf(hosting.room.loaded);
  const { lines } = await hosting.served.edit((path) => command(path, running));
  return [...lines, ...(await hosting.reload())];
}

const COMMANDS: Record<string, OwnerCommand> = {
  list: { does: "show who is here, and who was kicked", run: list },
  kick: { takes: ["NAME|NUMBER", /^(.+)$/], does: "put a player out, for good", run: kick },
  pardon: { takes: ["NAME", /^(.+)$/], does: "undo a kick", run: pardon },
  link: { does: "show the links", run: linkLines },
  renew: {
    takes: ["[owner]", /^(owner)?$/],
    does: "replace the invite link, or your own",
    run: renew,
  },
  gamemode: {
    takes: ["[start ID|stop]", /^(?:start\s+(\S+)|(stop))?$/],
    does: "list, start or stop gamemodes",
    run: gamemode,
  },
  fire: {
    takes: ["TARGET INPUT [VALUE]", /^(\S+)\s+(\S+)(?:\s+(.+))?$/],
    does: "send an input to an entity",
    run: ({ room }, [target, input, value]) => [
      fireAt(room.world, undefined, { target, input, value: value ?? null }),
    ],
  },
  mods: {
    does: "list the mods",
    run: ({ room }) =>
      room.world.mods().map(({ id, version, status }) => `${id} ${version}: ${status}`),
  },
  add: {
    takes: ["ID [--yes]", /^(\S+)(?:\s+(--yes|-y))?$/],
    does: "add a mod",
    run: (hosting, [id, yes], terminal) =>
      edit(hosting, (path, running) =>
        addMod(id, path, { yes: yes !== undefined }, terminal, running),
      ),
  },
  remove: {
    takes: ["ID", /^(\S+)$/],
    does: "remove a mod, and keep its data",
    run: (hosting, [id], terminal) =>
      edit(hosting, (path, running) => removeMod(id, path, terminal, running)),
  },
  reload: {
    does: "take the mods that the world's files now name",
    run: (hosting) => hosting.reload(),
  },
  save: { does: "save now", run: async (hosting) => [await hosting.save()] },
  stop: {
    does: "save, and stop the server",
    run(hosting) {
      hosting.stop();
      return [];
    },
  },
  help: {
    does: "show this",
    run: () => Object.entries(COMMANDS).map(([name, { does }]) => usageOf(name).padEnd(28) + does),
  },
};

function usageOf(name: string): string {
  return [name, ...(COMMANDS[name].takes?.slice(0, 1) ?? [])].join(" ");
}

/** Gives the lines of the answer. Throws InputError. */
export async function obey(hosting: Hosting, line: string, terminal: Terminal): Promise<string[]> {
  const [, word, rest] = /^(\S*)\s*(.*)$/s.exec(line.trim()) as string[];
  const name = word.toLowerCase();
  if (name === "") return [];
  // What was typed is not repeated, since it may be a pasted link.
  if (!Object.hasOwn(COMMANDS, name)) {
    return [
      `There is no such command.${didYouMean(name, Object.keys(COMMANDS)) || ' Try "help".'}`,
    ];
  }
  const { takes, run } = COMMANDS[name];
  const args = (takes?.[1] ?? /^$/).exec(rest)?.slice(1);
  return args ? run(hosting, args, terminal) : [`Usage: ${usageOf(name)}`];
}
