// All that the hub asks of PostgreSQL, be it a server or embedded.

export interface Sql {
  /** Without `values`, the text may hold several statements, and the last one's rows are given. */
  query<Row = unknown>(text: string, values?: unknown[]): Promise<Row[]>;
}

export interface Database extends Sql {
  /**
   * Commits if `work` resolves. It must use `sql` alone: the embedded database has one connection,
   * so any other query waits for the transaction to end.
   */
  transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T>;
  /** Runs `work`, which may make any queries, while no other process is running its own. */
  exclusively<T>(work: () => Promise<T>): Promise<T>;
  close(): Promise<void>;
}
