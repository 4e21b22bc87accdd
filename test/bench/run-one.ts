// A child of main.ts: runs the benchmark whose file it is given, and sends back the report.
const benchmark = await import(process.argv[2]);
process.send?.(await benchmark.default(), () => process.exit());
