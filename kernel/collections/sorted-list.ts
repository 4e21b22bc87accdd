/** Where an item is, or belongs, in a sorted list: the first position for which `isBefore` fails. */
export function firstNotBefore<Item>(
  items: ArrayLike<Item>,
  isBefore: (item: Item) => boolean,
): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The position of the last number that is not above `value`, or -1. */
export function lastAtOrBelow(ascending: ArrayLike<number>, value: number): number {
  return firstNotBefore(ascending, (number) => number <= value) - 1;
}
