/**
 * Tells an adapter what to do with a URL. `foreign` is a URL for the app's own routes. `link` is the URL's link, and
 * `unvisited` is one that nobody has navigated to, which is now the adapter's task.
 * @param {Core} core
 * @param {string} url
 * @param {boolean} initial
 * @returns {Promise<{ foreign?: string, link?: Link, unvisited?: Link }>}
 */
export function route(core: Core, url: string, initial: boolean): Promise<{
    foreign?: string;
    link?: Link;
    unvisited?: Link;
}>;
/**
 * A URL goes to the app's own routes unless it is known to be Tapline's, for which they have no screen.
 * @param {Core} core
 * @param {string} url
 * @param {import("./links.js").Outcome | undefined} outcome
 */
export function foreignUrl({ links }: Core, url: string, outcome: import("./links.js").Outcome | undefined): string | undefined;
/** @import { Core } from "./core.js" */
/** @import { Link } from "./types.js" */
/** How long a splash screen waits for the server. A link that takes longer is navigated to when it comes. */
export const PATIENCE: number;
import type { Core } from "./core.js";
import type { Link } from "./types.js";
