/**
 * Gives none on the web, or for a client that is closed or could not start.
 * @param {import("./types.js").Tapline} client
 */
export function coreOf(client: import("./types.js").Tapline): import("./core.js").Core | undefined;
/**
 * @typedef {object} Current
 * @property {import("./types.js").Tapline} client
 * @property {import("./core.js").Core} core
 */
/**
 * The app's one client, since two would send the same files. It is global because Fast Refresh runs modules again.
 * @type {{ taplineClient?: Current }}
 */
export const registry: {
    taplineClient?: Current;
};
export type Current = {
    client: import("./types.js").Tapline;
    core: import("./core.js").Core;
};
