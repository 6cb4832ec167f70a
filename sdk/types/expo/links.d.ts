/**
 * @typedef {object} Opening
 * @property {string} id
 * @property {string} url
 * @property {import("./time.js").Stamp} stamp
 * @property {boolean} [noted] It has been queued, if consent allowed.
 */
/**
 * A link, or somebody else's URL, or neither if the link is dead or cannot be looked up yet.
 * @typedef {{ link?: Link, foreign?: string }} Outcome
 */
/** Turns the URLs that open the app into links. */
export class Links {
    /** @param {import("./core.js").Core} core */
    constructor(core: import("./core.js").Core);
    /** @type {Map<string, { at: number, done: boolean, outcome: Promise<Outcome> }>} */
    recent: Map<string, {
        at: number;
        done: boolean;
        outcome: Promise<Outcome>;
    }>;
    /** @type {Opening | undefined} */
    lastFollowed: Opening | undefined;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    timer: ReturnType<typeof setTimeout> | undefined;
    failures: number;
    retrying: boolean;
    core: import("./core.js").Core;
    /** @param {string} url */
    read(url: string): OwnUrl | undefined;
    /**
     * Like read, but it asks for the account's hosts if they could make the URL ours.
     * @param {string} url
     */
    recognise(url: string): Promise<OwnUrl | undefined>;
    /** @param {string} url */
    isWrapped(url: string): boolean;
    /**
     * @param {string} url
     * @param {boolean} [noted] It has been counted already.
     */
    open(url: string, noted?: boolean): Promise<Outcome>;
    /** Waits for the URLs that are being looked up. */
    settled(): Promise<Outcome[]>;
    /**
     * @param {Opening} opening
     * @returns {Promise<Outcome>} It never rejects.
     */
    follow(opening: Opening): Promise<Outcome>;
    /**
     * Queues the open and looks the link up. One call does both if it may. Before the install is registered it may not:
     * a tap that opened the app is no longer a candidate for the install.
     * @param {Opening} opening
     * @param {OwnUrl} own
     */
    report(opening: Opening, own: OwnUrl): Promise<Link>;
    /**
     * Asks what a URL leads to. The call names no device, and the server stores nothing of it.
     * @param {string} url
     */
    lookUp(url: string): Promise<Link>;
    /**
     * @param {Opening} opening
     * @param {Outcome} outcome
     */
    finish(opening: Opening, outcome: Outcome): Outcome;
    /**
     * @param {Opening} opening
     * @param {unknown} error
     * @returns {Outcome}
     */
    postpone(opening: Opening, error: unknown): Outcome;
    /** Tries again the URL that could not be looked up. */
    retry(): Promise<void>;
    close(): void;
}
export type Opening = {
    id: string;
    url: string;
    stamp: import("./time.js").Stamp;
    /**
     * It has been queued, if consent allowed.
     */
    noted?: boolean | undefined;
};
/**
 * A link, or somebody else's URL, or neither if the link is dead or cannot be looked up yet.
 */
export type Outcome = {
    link?: Link;
    foreign?: string;
};
import type { OwnUrl } from "./urls.js";
import type { Link } from "./types.js";
