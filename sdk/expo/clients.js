/**
 * @typedef {object} Current
 * @property {import("./types.js").Tapline} client
 * @property {import("./core.js").Core} core
 */

/**
 * The app's one client, since two would send the same files. It is global because Fast Refresh runs modules again.
 * @type {{ taplineClient?: Current }}
 */
export const registry = /** @type {any} */ (globalThis);

/**
 * Gives none on the web, or for a client that is closed or could not start.
 * @param {import("./types.js").Tapline} client
 */
export function coreOf(client) {
  const current = registry.taplineClient;
  return current && current.client === client ? current.core : undefined;
}
