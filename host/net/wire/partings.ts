/** Why a server closes a link, with the code that it closes it with. */
export const PARTINGS = {
  "wrong-secret": 4000,
  "wrong-protocol": 4001,
  "wrong-lock": 4002,
  kicked: 4003,
  full: 4004,
  /** Too many connections have yet to say hello. */
  busy: 4005,
  /** The same player has connected again, as from another tab. */
  replaced: 4006,
  "mods-changed": 4007,
  shutdown: 4008,
  malformed: 4009,
  flooding: 4010,
  silent: 4011,
  "too-slow": 4012,
  /** The server's own fault. */
  failure: 4013,
} as const;

export type Parting = keyof typeof PARTINGS;
