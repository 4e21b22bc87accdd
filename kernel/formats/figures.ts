// Numbers in messages. Some messages are part of a world's state, so none asks the locale.

/** 1234567 is "1,234,567". A fraction is left as it is. */
export function withCommas(value: number): string {
  const digits = String(value);
  return Number.isInteger(value) ? digits.replace(/\B(?=(\d{3})+$)/g, ",") : digits;
}

/** "1 wire", "2,000 wires" */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${withCommas(count)} ${count === 1 ? one : many}`;
}
