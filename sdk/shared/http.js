import { TaplineError } from "./errors.js";

/** As in package.json. */
export const VERSION = "1.0.0";

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

/**
 * A server's address, as its user may have written it, without what follows the host.
 * @param {string} url
 */
export function baseOf(url) {
  return url.replace(/\/+$/, "").replace(/\/api\/v1$/, "");
}

/**
 * @param {string} text
 * @returns {Record<string, any> | undefined}
 */
export function parseObject(text) {
  try {
    const value = JSON.parse(text);
    return value && typeof value === "object" ? value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The error of an answer that is a refusal, or is not Tapline's.
 * @param {string} path
 * @param {Response} response
 * @param {any} details The body's `error`.
 */
export function failure(path, { status, headers }, details) {
  const retryAfter = headers.get("retry-after") ?? "";
  const wait = Number(retryAfter) * SECOND || Date.parse(retryAfter) - Date.parse(headers.get("date") ?? "") || 0;
  const retryAfterMs = Math.min(Math.max(wait, 0), HOUR);
  if (typeof details?.code === "string") {
    return new TaplineError(details.code, String(details.message), { status, retryAfterMs, details });
  }
  const message = `${path.split("?")[0]} got a ${status} that is not Tapline's`;
  return new TaplineError("http_error", message, { status, retryAfterMs });
}

/**
 * The pause after so many failures in a row. It is spread, so that callers do not return together after an outage.
 * @param {number} failures
 */
export function backoff(failures) {
  return Math.min(SECOND * 2 ** (failures - 1), MINUTE) * (0.5 + Math.random() / 2);
}
