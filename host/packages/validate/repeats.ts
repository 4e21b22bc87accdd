/** The positions of the values that equal an earlier one. Undefined values are passed over. */
export function repeatsIn(values: readonly unknown[]): number[] {
  const seen = new Set<unknown>();
  return values.flatMap((value, index) => {
    const isRepeat = value !== undefined && seen.has(value);
    seen.add(value);
    return isRepeat ? [index] : [];
  });
}
