// Real nodes, which the Go test in e2e/sdk starts and kills on request. They end with the file that asked for them.

async function order(body) {
  const control = process.env.TAPLINE_CONTROL;
  if (!control) throw new Error("Run these tests with: go test ./e2e/sdk");
  const response = await realFetch(control, { method: "POST", body: JSON.stringify(body) });
  return response.json();
}

const realFetch = globalThis.fetch; // a test may replace it

/**
 * Returns once every node has joined. Settings are NAME=value.
 * @param {{ size?: number, settings?: string[] }} [options]
 */
export async function startCluster({ size = 1, settings = [] } = {}) {
  const { id, urls } = await order({ action: "start", size, settings });
  const ask = (action, more) => order({ action, cluster: id, ...more });
  /** Runs a command of `tapline` at the primary, with --json. */
  const run = (...args) => ask("run", { args });
  let accounts = 0;
  return {
    url: urls[0],
    urls,
    run,
    /** Returns a new account's `username`, `api_key` and `sdk_key`. */
    account(username = `shop${++accounts}`) {
      return run("account", "create", "--username", username, "--email", `${username}@example.com`);
    },
    /** Waits for a primary, and returns its URL. */
    primary: () => ask("primary"),
    /** Is kill -9, and returns the dead node's URL. */
    killPrimary: () => ask("kill-primary"),
    /** Starts the dead nodes, and settles. */
    restart: () => ask("restart"),
    /** Waits until every running node has delivered its outbox and holds every write. */
    settle: () => ask("settle"),
    /** Settles, and returns a query's rows. */
    async sql(query) {
      await ask("settle");
      return run("sql", query);
    },
  };
}
