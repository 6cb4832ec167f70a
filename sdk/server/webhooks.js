import { TaplineError } from "../shared/errors.js";
import { badArgument } from "./request.js";

/** @import { components } from "tapline-sdk/openapi" */

const SIGNATURE_HEADER = "x-dectog-signature";
const HMAC = { name: "HMAC", hash: "SHA-256" };

/**
 * An event's `event_id` is the same in every attempt, so drop one that you have seen.
 * @template Name
 * @template {keyof components["schemas"]} Data
 * @typedef {{
 *   event_id: string, event: Name, created_at: string, attempt: number, data: components["schemas"][Data]
 * }} Envelope
 */

/**
 * @typedef {Envelope<"app.installed" | "app.install_updated", "WebhookInstallData">
 *   | Envelope<"event.conversion" | "event.lead", "WebhookEventData">
 *   | Envelope<"app.opened", "WebhookOpenData">
 *   | Envelope<"referral.converted", "WebhookReferralData">
 *   | Envelope<"referral.paid", "WebhookReferralPaidData">
 *   | Envelope<"click.recorded", "WebhookClickData">
 *   | Envelope<"link.created" | "link.updated" | "link.deleted", "WebhookLinkData">
 *   | Envelope<"alert.raised" | "alert.resolved", "WebhookAlertData">
 *   | Envelope<"webhook.test", "WebhookTestData">} WebhookEvent
 */

/**
 * @typedef {object} Delivery
 * @property {string | ArrayBuffer | ArrayBufferView} body As it arrived, and not parsed.
 * @property {{ get(name: string): string | null } | Record<string, string | string[] | undefined>} headers
 * @property {string | string[] | undefined} secret The webhook's, or both the old and the new one during a rotation.
 */

/**
 * Returns the event of a request that Tapline has signed. Any other is a TaplineError with the code
 * `invalid_signature`.
 *
 * @param {Delivery} delivery
 * @returns {Promise<WebhookEvent>}
 */
export async function verifyWebhook({ body, headers, secret }) {
  const secrets = [secret].flat();
  if (secrets.length === 0 || !secrets.every((text) => typeof text === "string" && text !== "")) {
    throw badArgument("secret must be the webhook's, which begins with whsec_");
  }
  const bytes = bytesOf(body);
  const signature = signatureIn(headers);
  for (const text of secrets) {
    const key = await crypto.subtle.importKey("raw", bytesOf(text), HMAC, false, ["verify"]);
    if (await crypto.subtle.verify(HMAC, key, signature, bytes)) return JSON.parse(new TextDecoder().decode(bytes));
  }
  throw new TaplineError("invalid_signature", "The signature does not fit this body and secret");
}

/**
 * @param {unknown} body
 * @returns {BufferSource}
 */
function bytesOf(body) {
  if (typeof body === "string") return new TextEncoder().encode(body);
  if (body instanceof ArrayBuffer || ArrayBuffer.isView(body)) return /** @type {BufferSource} */ (body);
  throw badArgument("body must be the request's text or bytes, since parsed JSON cannot be checked");
}

/** @param {Delivery["headers"]} headers */
function signatureIn(headers) {
  if (!headers) throw badArgument("headers must be the request's");
  const value =
    typeof headers.get === "function"
      ? headers.get(SIGNATURE_HEADER)
      : Object.entries(headers).find(([name]) => name.toLowerCase() === SIGNATURE_HEADER)?.[1];
  const hex = /^sha256=([0-9a-f]{64})$/.exec(String(value))?.[1];
  if (!hex) throw new TaplineError("invalid_signature", `${SIGNATURE_HEADER} is missing or malformed`);
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}
