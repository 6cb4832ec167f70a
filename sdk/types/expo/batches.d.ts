/** Sends the queue's events. One that the server cannot take holds no other up. */
export class Batches {
    /** @param {import("./reporter.js").Reporter} reporter */
    constructor(reporter: import("./reporter.js").Reporter);
    /** @type {WeakSet<Entry>} Those that failed alone. They go last, and alone. */
    suspects: WeakSet<Entry>;
    reporter: import("./reporter.js").Reporter;
    core: import("./core.js").Core;
    sendAll(): Promise<void>;
    /** @param {Entry[]} waiting */
    takeBatch(waiting: Entry[], most?: number): {
        entry: Entry;
        event: any;
    }[];
    /** @param {Record<string, any>} report */
    onWire({ stamp, lastOpen, ...event }: Record<string, any>): any;
    /**
     * A batch that may be at fault is halved until the faulty event is alone.
     * @param {{ entry: Entry, event: object }[]} batch
     * @param {unknown[]} failures
     * @returns {Promise<void>}
     */
    send(batch: {
        entry: Entry;
        event: object;
    }[], failures: unknown[]): Promise<void>;
    /** @param {{ entry: Entry, event: object }[]} batch */
    post(batch: {
        entry: Entry;
        event: object;
    }[]): Promise<void>;
}
import type { Entry } from "./queue.js";
