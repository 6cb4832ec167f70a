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
export function verifyWebhook({ body, headers, secret }: Delivery): Promise<WebhookEvent>;
/**
 * An event's `event_id` is the same in every attempt, so drop one that you have seen.
 */
export type Envelope<Name, Data extends keyof components["schemas"]> = {
    event_id: string;
    event: Name;
    created_at: string;
    attempt: number;
    data: components["schemas"][Data];
};
export type WebhookEvent = Envelope<"app.installed" | "app.install_updated", "WebhookInstallData"> | Envelope<"event.conversion" | "event.lead", "WebhookEventData"> | Envelope<"app.opened", "WebhookOpenData"> | Envelope<"referral.converted", "WebhookReferralData"> | Envelope<"referral.paid", "WebhookReferralPaidData"> | Envelope<"click.recorded", "WebhookClickData"> | Envelope<"link.created" | "link.updated" | "link.deleted", "WebhookLinkData"> | Envelope<"alert.raised" | "alert.resolved", "WebhookAlertData"> | Envelope<"webhook.test", "WebhookTestData">;
export type Delivery = {
    /**
     * As it arrived, and not parsed.
     */
    body: string | ArrayBuffer | ArrayBufferView;
    headers: {
        get(name: string): string | null;
    } | Record<string, string | string[] | undefined>;
    /**
     * The webhook's, or both the old and the new one during a rotation.
     */
    secret: string | string[] | undefined;
};
import type { components } from "tapline-sdk/openapi";
