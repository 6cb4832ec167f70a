export class State {
    /**
     * @param {Consent} initialConsent
     * @param {import("./errors.js").ErrorLog} errors
     */
    constructor(initialConsent: Consent, errors: import("./errors.js").ErrorLog);
    /** @type {Saved} */
    saved: Saved;
    /** The files belong to the next client. */
    closed: boolean;
    /** The files are locked, as before a phone's first unlock. They may hold a denial, or a registered install. */
    unreadable: boolean;
    initialConsent: Consent;
    errors: import("./errors.js").ErrorLog;
    folder: Folder;
    version: number;
    /** Reads the files. What has changed while they were locked is newer, but for the flags that were judged blind. */
    load(): undefined;
    /** @returns {Consent} */
    get consent(): Consent;
    /** @param {Saved} change A key that is undefined is removed. */
    update(change: Saved): void;
    /** @param {Saved} saved Goes in both files, so that nothing of the old state stays. */
    replace(saved: Saved): void;
    forgetPerson(): void;
}
/**
 * What the SDK remembers. The first five say nothing of the person, and outlive a denial.
 */
export type Saved = {
    consent?: Consent | undefined;
    existingUser?: boolean | undefined;
    /**
     * An install was registered for this copy of the app.
     */
    counted?: boolean | undefined;
    pasteRead?: boolean | undefined;
    /**
     * The user has been led somewhere, so a verdict must not lead them again.
     */
    routed?: boolean | undefined;
    deviceId?: string | undefined;
    /**
     * What the device itself remembers, to tell a backup that was restored.
     */
    anchor?: string | undefined;
    /**
     * The install, until it is registered.
     */
    launch?: Launch | undefined;
    attribution?: Attribution | undefined;
    /**
     * Play's, until the server has it.
     */
    referrer?: string | undefined;
    referrerStatus?: string | undefined;
    referrerTries?: number | undefined;
    /**
     * Until the server has it.
     */
    paste?: {
        url: string;
        source: "clipboard" | "paste_control";
    } | undefined;
    /**
     * Until the app has it.
     */
    deferred?: Link | undefined;
    deferredAt?: number | undefined;
    /**
     * Its slug and screen.
     */
    lastDeferred?: string | undefined;
    /**
     * The last URL, while it cannot be looked up.
     */
    waiting?: import("./links.js").Opening | undefined;
    lastOpen?: {
        slug: string;
        clickId?: string;
        stamp: Stamp;
    } | undefined;
    /**
     * Until the server has it.
     */
    sharing?: import("./types.js").Sharing | undefined;
    customerId?: string | undefined;
    /**
     * The last identify, which is not repeated.
     */
    identified?: string | undefined;
    pingedDay?: string | undefined;
    config?: import("./config.js").Cached | undefined;
    /**
     * By route, the URLs that shares are built on.
     */
    shared?: Record<string, {
        asked: string;
        url: string;
    }> | undefined;
};
export type Launch = {
    attemptId: string;
    state: "install" | "reinstall" | "update";
    stamp: Stamp;
    recoveredFrom?: string | undefined;
};
import type { Consent } from "./types.js";
import { Folder } from "./folder.js";
import type { Attribution } from "./types.js";
import type { Link } from "./types.js";
import type { Stamp } from "./time.js";
