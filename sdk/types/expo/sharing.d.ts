/** @import { Sharing } from "./types.js" */
/** Tells the server whether the user's data may go to ad networks and analytics services. */
export class SharingAnswers {
    /** @param {import("./core.js").Core} core */
    constructor(core: import("./core.js").Core);
    /** @type {string | undefined} The device whose withdrawal the server lacks. A denial keeps no id in a file. */
    withdrawn: string | undefined;
    core: import("./core.js").Core;
    /** @param {Sharing} answers */
    set(answers: Sharing): void;
    /** @param {import("./reporter.js").Reporter} reporter */
    send(reporter: import("./reporter.js").Reporter): Promise<void>;
    /** A denial must reach the server if that knows the device: its renewals would go on being sent. */
    withdraw(): void;
    retry(): void;
}
import type { Sharing } from "./types.js";
