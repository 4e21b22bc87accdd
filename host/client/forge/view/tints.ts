/** What each colour means in edit mode. */
export const TINTS = {
  added: 0x6fdc9b,
  removed: 0xff6a58,
  changed: 0xffc533,
  selected: 0xffc533,
  hovered: 0xffffff,
  readOnly: 0xa3adbb,
  logic: 0xb79cff,
  weld: 0xff8fd0,
  parent: 0x8fb8ff,
};
