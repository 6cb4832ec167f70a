/**
 * Hands each link once to the app's listeners and once to its navigator. Whichever is not there yet gets the latest
 * link when it comes.
 */
export class Inbox {
    /**
     * @param {import("./state.js").State} state
     * @param {import("./errors.js").ErrorLog} errors
     */
    constructor(state: import("./state.js").State, errors: import("./errors.js").ErrorLog);
    /** @type {Set<{ listener: (link: Link) => void }>} */
    subscriptions: Set<{
        listener: (link: Link) => void;
    }>;
    /** @type {Link[]} */
    unheard: Link[];
    /** @type {Link | undefined} */
    unvisited: Link | undefined;
    /** @type {((link: Link) => boolean) | undefined} False while it is not ready. */
    navigator: ((link: Link) => boolean) | undefined;
    /** How many URLs an adapter is asking about. It navigates to their links itself. */
    asking: number;
    /** The app was started to show some other screen, from which a deferred link must not take the user. */
    launchedElsewhere: boolean;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    retry: ReturnType<typeof setTimeout> | undefined;
    state: import("./state.js").State;
    errors: import("./errors.js").ErrorLog;
    /** @param {Link} link */
    put(link: Link): void;
    /** @param {(link: Link) => void} listener */
    subscribe(listener: (link: Link) => void): () => undefined;
    /** @param {(link: Link) => boolean} navigator Replaces the last, which a Fast Refresh leaves behind. */
    navigateWith(navigator: (link: Link) => boolean): () => void;
    /** Takes the link that the navigator would get. */
    take(): Link | undefined;
    /** Not at once, so that all listeners of one render get the link, and none that React has already removed. */
    deliverSoon(): void;
    deliver(): void;
    /** @param {Link} link */
    handedOver(link: Link): void;
    close(): void;
}
import type { Link } from "./types.js";
