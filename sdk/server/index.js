import { operations } from "./operations.js";
import { createTransport } from "./transport.js";

export { TaplineError } from "../shared/errors.js";
export { verifyWebhook } from "./webhooks.js";

/** @typedef {ReturnType<typeof operations>} Client */
/** @typedef {import("./types.js").ClientOptions} ClientOptions */
/** @typedef {import("./types.js").CallOptions} CallOptions */
/** @typedef {import("./webhooks.js").WebhookEvent} WebhookEvent */
/** @typedef {import("tapline-sdk/openapi").components["schemas"]} Schemas */
/** @typedef {Schemas["Link"]} Link */

/**
 * Returns a client with a method for each operation of Tapline's API.
 * @param {ClientOptions} options
 * @returns {Client}
 */
export function createClient(options) {
  const { send, each } = createTransport(options);
  return operations(send, each);
}
