/** Registers the install, and brings the signals that come late. */
export class Install {
    /** @param {import("./reporter.js").Reporter} reporter */
    constructor(reporter: import("./reporter.js").Reporter);
    /** @type {Promise<unknown> | undefined} */
    referrerRead: Promise<unknown> | undefined;
    attempts: number;
    reporter: import("./reporter.js").Reporter;
    core: import("./core.js").Core;
    /** Makes sure that the saved state is this device's, and that it has an install or the plan for one. */
    identifyDevice(): Promise<void>;
    /**
     * @param {import("./state.js").Launch["state"]} state
     * @param {string} [recoveredFrom]
     */
    plan(state: import("./state.js").Launch["state"], recoveredFrom?: string): {
        attemptId: string;
        state: "update" | "install" | "reinstall";
        recoveredFrom: string | undefined;
        stamp: import("./time.js").Stamp;
    };
    /** The server does not know this install, as after it was restored from a backup. */
    recover(): void;
    /** Play is asked once in each launch, until it answers. */
    collectReferrer(): Promise<unknown> | undefined;
    /** @param {import("./config.js").Settings} settings */
    collectPaste(settings: import("./config.js").Settings): Promise<void>;
    /** @param {import("./state.js").Saved} signal */
    keep(signal: import("./state.js").Saved): void;
    /** @param {import("./config.js").Settings} settings */
    register(settings: import("./config.js").Settings): Promise<void>;
    claim(): Promise<void>;
    /**
     * Saves a verdict together with its link, so that a kill leaves both or neither.
     * @param {Record<string, any>} verdict
     * @param {Pick<import("./state.js").Saved, "referrer" | "paste">} sent
     */
    accept(verdict: Record<string, any>, sent: Pick<import("./state.js").Saved, "referrer" | "paste">): Promise<void>;
}
