/** @typedef {import("./types.js").Link} Link */
/**
 * Makes the `redirectSystemPath` of `app/+native-intent`. It turns your links into their screens and leaves other URLs
 * as they are. A deferred link is navigated to when it comes.
 * @param {import("./types.js").Tapline} tapline
 * @param {{ path?: (link: Link) => string | null | undefined }} [options] `path` chooses a link's route, in place of
 *   its deep link. Null stays where the app is.
 * @returns {(event: { path: string, initial: boolean }) => Promise<string | null>}
 */
export function createRedirectSystemPath(tapline: import("./types.js").Tapline, { path: choosePath }?: {
    path?: (link: Link) => string | null | undefined;
}): (event: {
    path: string;
    initial: boolean;
}) => Promise<string | null>;
export type Link = import("./types.js").Link;
