// Everything that a guest's page may ask of the worker.
import { loadPhysics } from "../../../../kernel/physics/engine/load.ts";
import type { ExportCalls } from "../../../forge/export/protocol.ts";
import type { ForgeCalls, ForgeReply } from "../../../forge/protocol.ts";
import type { Credentials } from "../../../net/invitation.ts";
import type { RoomCalls } from "../../../net/room-calls.ts";
import type { WorldCalls } from "../../protocol.ts";
import { exportCalls } from "../../worker/export-calls.ts";
import type { Workbench } from "../../worker/workbench.ts";
import { contentOf, titlesOf } from "../../worker/world-content.ts";
import type { GuestCalls, RoomAnswer } from "../protocol.ts";
import { type FetchedWorld, fetchWorld } from "./fetch-world.ts";
import { invitedTo } from "./invited.ts";
import { browserCache } from "./package-cache.ts";
import { looksIn, wireFormOf } from "./roster-looks.ts";
import { SocketLink } from "./socket-link.ts";
import { Visit } from "./visit.ts";

type Answers<Calls> = {
  [Name in keyof Calls]: Calls[Name] extends (...args: infer Args) => infer Value
    ? (...args: Args) => Value | Promise<Value>
    : never;
};

export type HostedCalls = GuestCalls &
  ForgeCalls &
  ExportCalls &
  Answers<Omit<WorldCalls, "hash" | "setTracing">>;

const NO_USAGE = { tick: 0, tickMs: 0, entities: 0, mods: [] };

/** `readInvitation` comes first, then `accept`, and then any other. */
export function hostedCalls(progress: Workbench["progress"]): HostedCalls {
  const address = location.origin;
  let invited: FetchedWorld & { credentials: Credentials };
  let visit: Visit;

  const ask = <Value>(name: string, args: unknown[]): Promise<RoomAnswer<Value>> =>
    visit.ask({ name, args }) as Promise<RoomAnswer<Value>>;
  /** The page's panels know nothing of refusals, so each gets one in a form that it can show. */
  const relay =
    <Name extends keyof RoomCalls>(
      name: Name,
      refused: (why: string) => ReturnType<RoomCalls[Name]>,
    ) =>
    async (...args: Parameters<RoomCalls[Name]>): Promise<ReturnType<RoomCalls[Name]>> => {
      const answer = await ask<ReturnType<RoomCalls[Name]>>(name, args);
      return "refusal" in answer ? refused(answer.refusal) : answer.value;
    };

  return {
    async readInvitation(credentials, accepted) {
      const onProgress = (fraction: number): void =>
        progress(fraction < 1 ? "Downloading mods" : "Checking mods", fraction);
      const [fetched] = await Promise.all([
        fetchWorld({ address, credentials, cache: browserCache(), onProgress }),
        loadPhysics(),
      ]);
      if ("reason" in fetched) return fetched;
      invited = { ...fetched, credentials };
      return invitedTo(fetched, accepted);
    },
    accept(name, look) {
      const { loaded, invitation, credentials } = invited;
      const hello = {
        ...credentials,
        name,
        lock: invitation.lockHash,
        look: wireFormOf(look, loaded),
      };
      visit = new Visit({ modSet: loaded.modSet, hello, dial: () => new SocketLink(address) });
      return { serial: 1, content: contentOf(loaded), titles: titlesOf(loaded), undecided: [] };
    },
    wardrobeContent: () => contentOf(invited.loaded),
    // Before `accept` there is nobody to tell.
    dress: (look) => visit?.dress(wireFormOf(look, invited.loaded)),
    async nextNews() {
      const news = await visit.nextNews();
      return { ...news, looks: looksIn(news.players, invited.loaded) };
    },
    leave: () => visit.leave(),
    kick: relay("kick", (why) => why),
    invite: (which) => ask(which, []),

    setRunning: (isRunning) => visit.setRunning(isRunning),
    step: (ticks) => visit.step(ticks),
    input: (input) => visit.input(input),
    nextUpdate: () => visit.nextUpdate(),
    usage: relay("usage", () => NO_USAGE),
    gamemodes: relay("gamemodes", () => []),
    findEntities: relay("findEntities", () => ({ total: 0, nearest: [] })),
    fire: relay("fire", (why) => why),
    setGamemode: relay("setGamemode", (why) => why),
    ...exportCalls(() => invited.loaded),
    async forge(request) {
      const answer = await ask<ForgeReply>("forge", [request]);
      if ("refusal" in answer) return { ok: false, reason: answer.refusal, problems: [] };
      return answer.value;
    },
  };
}
