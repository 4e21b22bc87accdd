import type { WorldState } from "../state/world-state.ts";
import { packRecord, type RecordValues } from "../vocabulary/records.ts";

type News = "PlayerJoined" | "PlayerLeft" | "PlayerDown" | "PlayerFell";

/** Raises one of the kernel's events about a player, for any mod that listens. */
export function spreadNews(state: WorldState, news: News, values: RecordValues): void {
  const type = state.vocabulary.events.named(news);
  if (!state.systems.some(({ eventsIn }) => eventsIn.has(type))) return;
  state.raised.push({ type, sender: state.core, record: packRecord(type, values) });
}
