/** Puts what the app reports in the queue, in the API's words. */
export class Events {
    /** @param {import("./core.js").Core} core */
    constructor(core: import("./core.js").Core);
    core: import("./core.js").Core;
    /**
     * @param {string | number} id
     * @param {import("./types.js").Profile} [profile]
     */
    identify(id: string | number, profile?: import("./types.js").Profile): void;
    signOut(): void;
    /**
     * @param {"custom" | "lead"} type
     * @param {string} name
     * @param {unknown} metadata
     */
    named(type: "custom" | "lead", name: string, metadata: unknown): void;
    /** @param {string} name */
    screen(name: string): void;
    /** @param {import("./types.js").Purchase} purchase */
    purchase(purchase: import("./types.js").Purchase): void;
    /**
     * Faulty metadata does not lose its event.
     * @param {unknown} metadata
     */
    bounded(metadata: unknown): unknown;
    /**
     * @param {import("./queue.js").Kind} kind
     * @param {object} event
     */
    add(kind: import("./queue.js").Kind, event: object): void;
}
