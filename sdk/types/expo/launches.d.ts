/** @import { Outcome } from "./links.js" */
/**
 * Opens each URL that the system brings, once. There can be many launches, since Android keeps an app's JavaScript when
 * it ends the activity. React Native then announces nothing, and the next link is another initial URL.
 */
export class Launches {
    /** @param {import("./core.js").Core} core */
    constructor(core: import("./core.js").Core);
    /** @type {Map<string | null, Promise<Outcome>>} By initial URL. A router asks about it too, however late. */
    opened: Map<string | null, Promise<Outcome>>;
    /** @type {string | null} */
    initialUrl: string | null;
    /** @type {{ url: string, outcome: Promise<Outcome> } | undefined} It can be the next initial URL. */
    announced: {
        url: string;
        outcome: Promise<Outcome>;
    } | undefined;
    core: import("./core.js").Core;
    /** The JavaScript that ran before has counted the initial URL. */
    reloaded: boolean;
    subscriptions: ({
        remove(): void;
    } | undefined)[];
    /** Opens the initial URL, and gives it. Nothing waits long: on Android, React Native's promise can stay unsettled. */
    ask(): Promise<string | null | undefined>;
    /** @param {string} url An initial one. */
    open(url: string): Promise<Outcome>;
    /** @param {string} url */
    follow(url: string): Promise<Outcome>;
    /** The app has gone to the background, so the next URL is another tap. */
    leave(): void;
    close(): void;
}
import type { Outcome } from "./links.js";
