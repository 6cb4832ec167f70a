/**
 * @typedef {object} Settings The answer of sdk-config.
 * @property {string} username
 * @property {string | null} app_id
 * @property {string[]} link_hosts
 * @property {string | null} ios_bundle_id
 * @property {string | null} android_package
 * @property {boolean} probabilistic_match
 * @property {boolean | null} read_clipboard_on_install
 * @property {number} cache_seconds
 */
/** @typedef {{ settings: Settings, key: string, at: number, skew?: number }} Cached */
/** The app's settings, as its owner made them in Tapline. */
export class Config {
    /**
     * @param {import("./api.js").Api} api
     * @param {import("./state.js").State} state
     */
    constructor(api: import("./api.js").Api, state: import("./state.js").State);
    /** @type {Promise<Settings> | undefined} */
    loading: Promise<Settings> | undefined;
    api: import("./api.js").Api;
    state: import("./state.js").State;
    /** The last ones read, however old. */
    get known(): Settings | undefined;
    /** Old ones serve when the server cannot be reached. */
    current(): Promise<Settings>;
    load(): Promise<Settings>;
    fetch(): Promise<Settings>;
}
/**
 * The answer of sdk-config.
 */
export type Settings = {
    username: string;
    app_id: string | null;
    link_hosts: string[];
    ios_bundle_id: string | null;
    android_package: string | null;
    probabilistic_match: boolean;
    read_clipboard_on_install: boolean | null;
    cache_seconds: number;
};
export type Cached = {
    settings: Settings;
    key: string;
    at: number;
    skew?: number;
};
