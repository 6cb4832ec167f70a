import { VERSION, baseOf, failure, parseObject } from "../shared/http.js";
import { TaplineError, asTaplineError } from "./errors.js";
import { Clock, SECOND } from "./time.js";

export const SDK = `tapline-expo/${VERSION}`;

/** A key that each route's answer has. A hotel's sign-in page answers 200 as well, and must not pass for a receipt. */
const PROOFS = {
  "sdk-config": "username",
  "app-installs": "install_id",
  open: "slug",
  events: "rejected",
  consent: "stated_at",
  "device-ping": "ok",
  "share-links": "url",
  "referral-links": "url",
};

/**
 * Runs a request, with the reading of its body, against a deadline.
 * @template T
 * @param {number} ms
 * @param {(signal: AbortSignal) => Promise<T>} request
 */
export async function withDeadline(ms, request) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), ms);
  try {
    return await request(abort.signal);
  } catch (error) {
    throw abort.signal.aborted
      ? new TaplineError("network", "No answer came in time")
      : asTaplineError(error, "network");
  } finally {
    clearTimeout(timer);
  }
}

/** Tapline's API, with one try for each call. */
export class Api {
  clock = new Clock();

  /** @param {{ url: string, key: string }} options */
  constructor({ url, key }) {
    this.base = baseOf(url);
    this.key = key;
  }

  /**
   * @param {string} path
   * @param {object} [body] Without one, the call is a GET.
   * @param {number} [deadline]
   * @returns {Promise<Record<string, any>>}
   */
  call(path, body, deadline = 20 * SECOND) {
    return withDeadline(deadline, async (signal) => {
      const sentAt = Date.now();
      const response = await fetch(`${this.base}/api/v1/${path}`, {
        method: body ? "POST" : "GET",
        headers: { authorization: `Bearer ${this.key}`, "content-type": "application/json", "x-tapline-sdk": SDK },
        body: body && JSON.stringify(body),
        credentials: "omit",
        signal,
      });
      const answer = parseObject(await response.text());
      const route = /** @type {keyof typeof PROOFS} */ (path.split(/[/?]/)[0]);
      if (!response.ok || !answer?.[PROOFS[route]]) throw failure(route, response, answer?.error);
      this.clock.learn(response.headers.get("date"), sentAt);
      return answer;
    });
  }
}
