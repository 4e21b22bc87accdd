// Nearly all calls and returns, which is the worst case for entry and exit checks.
function fibonacci(n: i32): i32 {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

export function run(n: i32): f64 {
  return fibonacci(n);
}
