import { TaplineError } from "../shared/errors.js";
import { backoff } from "../shared/http.js";

// The server remembers an Idempotency-Key for five minutes.
const LAST_RETRY_MS = 4 * 60_000;
const NEVER_CONNECTED = ["ECONNREFUSED", "ConnectionRefused", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"];

/**
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {{ retries: number, repeatable: boolean, signal?: AbortSignal }} policy
 * @returns {Promise<T>}
 */
export async function withRetries(attempt, { retries, repeatable, signal }) {
  const started = Date.now();
  for (let failures = 1; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof TaplineError) || failures > retries) throw error;
      if (!didNotRun(error) && !(repeatable && mayPass(error))) throw error;
      const pauseMs = Math.max(error.retryAfterMs, backoff(failures));
      if (Date.now() + pauseMs - started > LAST_RETRY_MS) throw error;
      await pause(pauseMs, signal);
    }
  }
}

/** @param {TaplineError} error */
function didNotRun({ status, cause }) {
  const failed = /** @type {any} */ (cause);
  return status === 408 || status === 429 || NEVER_CONNECTED.includes(failed?.cause?.code ?? failed?.code);
}

/** @param {TaplineError} error */
function mayPass({ code, status }) {
  return code === "network" || code === "timeout" || (status >= 500 && code !== "internal_error");
}

/**
 * @param {number} ms
 * @param {AbortSignal | undefined} signal
 * @returns {Promise<void>}
 */
function pause(ms, signal) {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve(); // after an abort, the next try throws its reason
    };
    const timer = setTimeout(end, ms);
    signal?.addEventListener("abort", end);
  });
}
