/**
 * Makes every call that names the device, in rounds, until nothing is left. It lives only while consent is granted:
 * once stopped, it sends and saves nothing more, whatever was under way.
 */
export class Reporter {
    /** @param {import("./core.js").Core} core */
    constructor(core: import("./core.js").Core);
    stopped: boolean;
    identified: boolean;
    failures: number;
    /** The server has asked for a pause, which not even a flush cuts short. */
    toldToWait: boolean;
    /** @type {Promise<void> | undefined} */
    running: Promise<void> | undefined;
    again: boolean;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    timer: ReturnType<typeof setTimeout> | undefined;
    /** @type {Set<import("./queue.js").Entry>} */
    opensInFlight: Set<import("./queue.js").Entry>;
    core: import("./core.js").Core;
    install: Install;
    batches: Batches;
    get registered(): boolean;
    sender(): {
        device_id: string | undefined;
        install_id: string | undefined;
    };
    check(): void;
    /** @param {import("./state.js").Saved} change */
    save(change: import("./state.js").Saved): void;
    /**
     * @param {string} path
     * @param {object} body
     * @param {number} [deadline]
     */
    call(path: string, body: object, deadline?: number): Promise<Record<string, any>>;
    /** There is something to send. After a failure it waits for the retry. */
    wake(delay?: number): void;
    /** @param {number} delay */
    runIn(delay: number): void;
    /** Sends now, and resolves when the rounds end or one fails. */
    run(): Promise<void>;
    rounds(): Promise<void>;
    /** The install goes first: an identify that came before it would be no signup, and no referral. */
    round(): Promise<void>;
    sendOpens(): Promise<void>;
    /** @param {import("./queue.js").Entry} entry */
    sendOpen(entry: import("./queue.js").Entry): Promise<Record<string, any>>;
    ping(): Promise<void>;
    stop(): void;
}
import { Install } from "./install.js";
import { Batches } from "./batches.js";
