/** @type {Consent[]} */
export const CONSENTS: Consent[];
/** The client's parts, and the app's life as it moves them. */
export class Core {
    /**
     * @param {Options} options
     * @param {import("./errors.js").ErrorLog} errors
     */
    constructor(options: Options, errors: import("./errors.js").ErrorLog);
    /** @type {Reporter | undefined} Only while consent is granted. */
    reporter: Reporter | undefined;
    /** @type {number | undefined} */
    leftAt: number | undefined;
    options: Options;
    errors: import("./errors.js").ErrorLog;
    sessionId: string;
    api: Api;
    state: State;
    queue: Queue;
    config: Config;
    inbox: Inbox;
    links: Links;
    sharing: SharingAnswers;
    launches: Launches;
    subscription: import("react-native").EventSubscription;
    launched: Promise<void>;
    started: Promise<void>;
    followLaunch(): Promise<void>;
    /** Waits until it is known whether a link has opened the app, which then goes before a deferred one. */
    launchSettled(): Promise<void>;
    /** It cannot wait for consent: by then the app may have been updated. */
    judgeUser(): Promise<void>;
    /** @param {string} status */
    appStateChanged(status: string): void;
    cameBack(): void;
    /** @param {Consent} consent */
    setConsent(consent: Consent): void;
    applyConsent(): void;
    /** With no verdict, Play's referrer still names the link that the user tapped. */
    routeUnreported(): Promise<void>;
    /**
     * Saves a change, and with it a deferred link unless the app has had that one.
     * @param {Link | null | undefined} link
     * @param {import("./state.js").Saved} change
     */
    saveDeferred(link: Link | null | undefined, change: import("./state.js").Saved): void;
    /** @param {string} [text] */
    claimPaste(text?: string): Promise<Link | null>;
    flush(): Promise<boolean>;
    close(): void;
}
import type { Consent } from "./types.js";
import { Reporter } from "./reporter.js";
import type { Options } from "./types.js";
import { Api } from "./api.js";
import { State } from "./state.js";
import { Queue } from "./queue.js";
import { Config } from "./config.js";
import { Inbox } from "./inbox.js";
import { Links } from "./links.js";
import { SharingAnswers } from "./sharing.js";
import { Launches } from "./launches.js";
import type { Link } from "./types.js";
