/**
 * @typedef {object} WebhookEvent
 * @property {string} event_id The same in every attempt, so drop one that you have seen.
 * @property {components["schemas"]["Delivery"]["event"]} event
 * @property {string} created_at
 * @property {number} attempt
 * @property {{ username: string, [key: string]: any }} data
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
export type WebhookEvent = {
    /**
     * The same in every attempt, so drop one that you have seen.
     */
    event_id: string;
    event: components["schemas"]["Delivery"]["event"];
    created_at: string;
    attempt: number;
    data: {
        username: string;
        [key: string]: any;
    };
};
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
