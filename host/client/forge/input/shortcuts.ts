/** Such as "r", "Shift+r", "Ctrl+z" or "Delete". Command counts as Ctrl. */
function shortcutOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const held = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift"];
  return [...held.filter(Boolean), key.length === 1 ? key.toLowerCase() : key].join("+");
}

/** Does what the table has for a key. True if it has anything. */
export function runShortcut(event: KeyboardEvent, table: Record<string, () => unknown>): boolean {
  const action = table[shortcutOf(event)];
  action?.();
  return action !== undefined;
}
