import { SECOND, within } from "./time.js";

/** @import { Core } from "./core.js" */
/** @import { Link } from "./types.js" */

/** How long a splash screen waits for the server. A link that takes longer is navigated to when it comes. */
export const PATIENCE = 3 * SECOND;

/**
 * Tells an adapter what to do with a URL. `foreign` is a URL for the app's own routes. `link` is the URL's link, and
 * `unvisited` is one that nobody has navigated to, which is now the adapter's task.
 * @param {Core} core
 * @param {string} url
 * @param {boolean} initial
 * @returns {Promise<{ foreign?: string, link?: Link, unvisited?: Link }>}
 */
export async function route(core, url, initial) {
  const { inbox, launches, links } = core;
  inbox.asking++;
  try {
    const opened = initial ? launches.open(url) : links.open(url);
    const outcome = await within(PATIENCE, opened);
    return outcome?.link
      ? { link: outcome.link, unvisited: inbox.take() }
      : { foreign: foreignUrl(core, url, outcome) };
  } catch (error) {
    core.errors.report(error);
    return { foreign: url };
  } finally {
    inbox.asking--;
    inbox.deliverSoon();
  }
}

/**
 * A URL goes to the app's own routes unless it is known to be Tapline's, for which they have no screen.
 * @param {Core} core
 * @param {string} url
 * @param {import("./links.js").Outcome | undefined} outcome
 */
export function foreignUrl({ links }, url, outcome) {
  return outcome?.foreign ?? (links.read(url) || links.isWrapped(url) ? undefined : url);
}
