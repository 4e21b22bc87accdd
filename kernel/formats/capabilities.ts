/** Every capability a manifest may ask for, with the sentence a player reads before loading it. */
export const CAPABILITIES = {
  "entity.read": "See the things in the world.",
  "entity.write:own": "Change the things it made.",
  "entity.write:leased": "Change things that one of its missions has borrowed.",
  "entity.write:provided": "Keep its own data on anything, and drive things built on its parts.",
  "spawn:session": "Add things to the world.",
  "event.raise": "Send events to other mods.",
  "field.read": "Read conditions across the map, such as the temperature.",
  "field.write": "Change conditions it provides, and add to others near its own things.",
  "storage.mod": "Keep its own data in the save.",
  "io.fire:own": "Trigger the things it made.",
  "io.fire:leased": "Trigger things that one of its missions has borrowed.",
  "io.listen": "React when its things are triggered.",
  "catalogue.read": "Read what other mods define.",
  "physics.query": "Probe the world with rays and overlaps.",
  "physics.force": "Push the things it controls.",
  "damage.deal": "Deal damage, within the world's rules.",
  "input.read": "Read your controls while you ride or hold its things.",
  "tool.act": "Move what you may move, while you hold its tool.",
  "player.read": "See players' display names and where they are.",
  "present.emit": "Play sounds and show effects.",
  "ui.widgets": "Show a panel labelled with its name.",
  "clock.read": "Read the world's date and time.",
  "session.host": "Run other mods' missions.",
  "player.manage": "Put players in teams, and respawn, teleport and equip them.",
} as const;

export type Capability = keyof typeof CAPABILITIES;

/** Asking is not enough for these: the world must grant them. */
export const CAPABILITIES_NEEDING_A_GRANT: readonly Capability[] = [
  "session.host",
  "player.manage",
];
