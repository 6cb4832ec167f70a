import { TaplineError } from "../shared/errors.js";

/** @import { Call, IdempotentOptions } from "./types.js" */

/**
 * What every try of a call sends.
 * @typedef {object} Prepared
 * @property {string} method
 * @property {string} path With its query.
 * @property {Record<string, string>} headers
 * @property {BodyInit | undefined} body
 * @property {boolean} repeatable Whether it does no harm if it runs twice.
 */

/**
 * The POSTs that need no Idempotency-Key, with what each needs in its body instead.
 * @type {Record<string, (body: any) => unknown>}
 */
const REPEATABLE_BODIES = {
  "POST events": (body) => (Array.isArray(body?.events) ? { ...body, events: body.events.map(withEventId) } : body),
  "POST open": (body) => ({
    ...body,
    client_open_id: body?.client_open_id ?? crypto.randomUUID(),
    client_timestamp: body?.client_timestamp ?? new Date().toISOString(),
  }),
  "POST referral-links": (body) => body,
  "POST share-links": (body) => body,
  "POST device-ping": (body) => body,
  "POST links/qr.zip": (body) => body,
};

/** @param {any} event */
function withEventId(event) {
  return { ...event, client_event_id: event?.client_event_id || crypto.randomUUID() };
}

/** @param {string} message */
export function badArgument(message) {
  return new TaplineError("invalid_argument", message);
}

/**
 * @param {Call} call
 * @param {IdempotentOptions} options
 * @returns {Prepared}
 */
export function prepare(call, { idempotencyKey }) {
  const [method, pattern] = call.route.split(" ");
  // Text is sent as it is, so it gets no ids.
  const makeRepeatable = typeof call.body === "string" ? undefined : REPEATABLE_BODIES[call.route];
  /** @type {Record<string, string>} */
  const headers = {};
  if (call.idempotent) {
    headers["idempotency-key"] = readIdempotencyKey(idempotencyKey ?? crypto.randomUUID());
  } else if (idempotencyKey !== undefined) {
    throw badArgument(`${call.route} takes no idempotencyKey`);
  }
  let body = /** @type {BodyInit | undefined} */ (call.file);
  if ("body" in call) {
    headers["content-type"] = "application/json";
    body = encode(makeRepeatable ? makeRepeatable(call.body) : call.body);
  }
  const path = fillPath(pattern, call.params ?? {}) + queryString(call.query ?? {});
  return { method, path, headers, body, repeatable: method !== "POST" || Boolean(call.idempotent || makeRepeatable) };
}

/**
 * The server takes an empty one for none, and would run every retry.
 * @param {unknown} key
 */
function readIdempotencyKey(key) {
  const text = typeof key === "number" ? String(key) : key;
  if (typeof text !== "string" || !text.trim()) throw badArgument("idempotencyKey must be text that is not empty");
  return encodeURI(text);
}

/**
 * Text is sent as it is, since a notification that is forwarded is signed over its bytes.
 * @param {unknown} body
 */
function encode(body) {
  return typeof body === "string" ? body : JSON.stringify(body ?? {});
}

/**
 * @param {string} pattern
 * @param {Record<string, unknown>} params
 */
function fillPath(pattern, params) {
  return pattern.replace(/\{(\w+)\}/g, (_, name) => {
    const value = typeof params[name] === "number" ? String(params[name]) : params[name];
    // Each of these would make the URL of another route.
    if (typeof value !== "string" || ["", ".", ".."].includes(value)) {
      throw badArgument(`${name} cannot be ${JSON.stringify(value)}`);
    }
    return encodeURIComponent(value);
  });
}

/** @param {Record<string, unknown>} query */
function queryString(query) {
  const pairs = new URLSearchParams();
  for (const [key, values] of Object.entries(query)) {
    for (const value of [values].flat()) {
      if (value != null) pairs.append(key, value instanceof Date ? value.toISOString() : String(value));
    }
  }
  const text = String(pairs);
  return text && `?${text}`;
}
