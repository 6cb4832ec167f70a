/**
 * What a link's URL says by itself.
 * @typedef {object} OwnUrl
 * @property {string} url As it may be sent.
 * @property {string} slug
 * @property {string | null} deepLink
 * @property {string} [clickId]
 */
/** @param {string} text */
export function parseUrl(text: string): URL | undefined;
/** @param {string} text */
export function isWeb(text: string): boolean;
/** @param {string} text */
export function hasSignInToken(text: string): boolean;
/**
 * @param {string} text
 * @param {string[]} hosts Names or URLs. Ports are ignored.
 */
export function isOnHost(text: string, hosts: string[]): boolean;
/**
 * Reads a URL if it is a link of this Tapline. No other URL is ever sent to it.
 * @param {string} text
 * @param {{ base: string, hosts: string[], username?: string }} ours
 * @returns {OwnUrl | undefined}
 */
export function readOwnUrl(text: string, ours: {
    base: string;
    hosts: string[];
    username?: string;
}): OwnUrl | undefined;
/**
 * The screen in a URL of the app's scheme, without Tapline's tags.
 * @param {string} text
 */
export function screenOf(text: string): string | null;
/**
 * A deep link as a path. It begins with exactly one slash, since a router takes two for another site.
 * @param {import("./types.js").Link | null | undefined} link
 */
export function pathOf(link: import("./types.js").Link | null | undefined): string | null;
/**
 * What a link's URL says by itself.
 */
export type OwnUrl = {
    /**
     * As it may be sent.
     */
    url: string;
    slug: string;
    deepLink: string | null;
    clickId?: string | undefined;
};
