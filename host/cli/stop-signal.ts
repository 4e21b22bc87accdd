const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Until it resolves, Ctrl+C and `kill` do not end the process. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      for (const signal of STOP_SIGNALS) process.off(signal, stop);
      resolve();
    };
    for (const signal of STOP_SIGNALS) process.on(signal, stop);
  });
}
