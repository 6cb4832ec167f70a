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
export function createClient(options: ClientOptions): Client;
export { TaplineError } from "../shared/errors.js";
export { verifyWebhook } from "./webhooks.js";
export type Client = ReturnType<typeof operations>;
export type ClientOptions = import("./types.js").ClientOptions;
export type CallOptions = import("./types.js").CallOptions;
export type WebhookEvent = import("./webhooks.js").WebhookEvent;
export type Schemas = import("tapline-sdk/openapi").components["schemas"];
export type Link = Schemas["Link"];
import { operations } from "./operations.js";
