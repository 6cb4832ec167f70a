import { TaplineError } from "../shared/errors.js";
import { VERSION, baseOf, failure, parseObject } from "../shared/http.js";
import { badArgument, prepare } from "./request.js";
import { withRetries } from "./retry.js";

/** @import { Prepared } from "./request.js" */
/** @import { Call, CallOptions, ClientOptions, IdempotentOptions } from "./types.js" */

const TIMEOUT_MS = 30_000;
const UPLOAD_TIMEOUT_MS = 5 * 60_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const RETRIES = 5;

/** @param {ClientOptions} client */
export function createTransport(client) {
  const base = readURL(client?.url);
  const identity = { authorization: `Bearer ${readKey(client.key)}`, "x-tapline-sdk": `tapline-server/${VERSION}` };
  const { onWarning = printWarning } = client;

  /**
   * @param {Call} call
   * @param {IdempotentOptions} [options]
   * @returns {Promise<any>}
   */
  async function send(call, options = {}) {
    const request = prepare(call, options);
    const headers = new Headers({ ...identity, ...request.headers });
    for (const [name, value] of Object.entries(options.headers ?? {})) headers.set(name, value);
    const { signal } = options;
    const retries = readAmount("retries", options.retries ?? client.retries ?? RETRIES);
    const usualTimeoutMs = call.file ? UPLOAD_TIMEOUT_MS : TIMEOUT_MS;
    const timeoutMs = readAmount("timeoutMs", options.timeoutMs ?? client.timeoutMs ?? usualTimeoutMs);
    const attempt = () => whileHeard(timeoutMs, signal, (watch) => exchange(call, request, headers, watch));
    const answer = await withRetries(attempt, { retries, repeatable: request.repeatable, signal });
    for (const warning of warningsIn(call, answer)) onWarning(warning, call.route);
    return answer;
  }

  /**
   * @param {Call} call
   * @param {Prepared} request
   * @param {Headers} headers
   * @param {Watch} watch
   * @returns {Promise<any>}
   */
  async function exchange(call, { method, path, body }, headers, { signal, heard }) {
    // Following a redirect would turn a POST into a GET, or send the key elsewhere.
    const init = { method, headers, body, signal, redirect: /** @type {const} */ ("manual") };
    const response = await (client.fetch ?? fetch)(`${base}/api/v1/${path}`, init);
    const isJSON = response.headers.get("content-type")?.startsWith("application/json");
    if (response.ok && call.download && !isJSON) return response;
    const answer = parseObject(await readText(response, heard));
    if (!response.ok || !answer) throw failure(call.route, response, answer?.error);
    return answer;
  }

  /**
   * @param {Call} call
   * @param {CallOptions} [options]
   */
  async function* each(call, options) {
    for (let query = call.query; ; ) {
      const page = await send({ ...call, query }, options);
      yield* page.data ?? [];
      // In the order of commits, there is always a cursor.
      if (!(page.has_more ?? page.next_cursor)) return;
      query = { ...query, cursor: page.next_cursor };
    }
  }

  return { send, each };
}

/**
 * A batch succeeds if one event does, and a purchase beside it must not be lost in silence.
 * @param {Call} call
 * @param {{ warnings?: string[], rejected?: { index: number, error: string }[] }} answer
 */
function warningsIn(call, { warnings, rejected }) {
  if (!("body" in call)) return []; // an import's report has warnings of its own, about rows
  const refused = Array.isArray(rejected) ? rejected : [];
  return [...(warnings ?? []), ...refused.map(({ index, error }) => `events[${index}] was rejected: ${error}`)];
}

/** @typedef {{ signal: AbortSignal, heard: () => void }} Watch */

/**
 * Runs a request until the server has been silent for too long. A long change sends line breaks while it works.
 * @template T
 * @param {number} timeoutMs
 * @param {AbortSignal | undefined} callers
 * @param {(watch: Watch) => Promise<T>} request
 */
async function whileHeard(timeoutMs, callers, request) {
  callers?.throwIfAborted();
  const abort = new AbortController();
  const stop = () => abort.abort();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const heard = () => {
    clearTimeout(timer);
    timer = setTimeout(stop, Math.min(timeoutMs, LONGEST_TIMER_MS));
  };
  heard();
  callers?.addEventListener("abort", stop);
  try {
    return await request({ signal: abort.signal, heard });
  } catch (cause) {
    callers?.throwIfAborted();
    if (cause instanceof TaplineError) throw cause;
    if (abort.signal.aborted) throw new TaplineError("timeout", `Tapline was silent for ${timeoutMs} ms`);
    const { message } = /** @type {any} */ (cause)?.cause ?? cause;
    throw new TaplineError("network", `The connection to Tapline failed: ${message || cause}`, { cause });
  } finally {
    clearTimeout(timer);
    callers?.removeEventListener("abort", stop);
  }
}

/**
 * @param {Response} response
 * @param {() => void} heard
 */
async function readText(response, heard) {
  const reader = response.body?.getReader?.();
  if (!reader) return response.text();
  const decoder = new TextDecoder();
  for (let text = ""; ; ) {
    heard();
    const { done, value } = await reader.read();
    text += decoder.decode(value, { stream: !done });
    if (done) return text;
  }
}

/** @param {unknown} url */
function readURL(url) {
  const text = String(url).trim();
  if (!/^https?:\/\/[^@?#]+$/i.test(text) || !URL.canParse(text)) {
    throw badArgument("url must be Tapline's address, such as https://links.example.com");
  }
  return baseOf(text);
}

/** @param {unknown} key */
function readKey(key) {
  if (typeof key !== "string" || !/^[\x21-\x7e]+$/.test(key.trim())) {
    throw badArgument("key must be a server key or the account key");
  }
  return key.trim();
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function readAmount(name, value) {
  if (typeof value !== "number" || !(value >= 0)) throw badArgument(`${name} must be a number, and not negative`);
  return value;
}

/**
 * @param {string} warning
 * @param {string} route
 */
function printWarning(warning, route) {
  console.warn(`Tapline: ${route}: ${warning}`);
}
