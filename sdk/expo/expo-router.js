import { router } from "expo-router";

import { coreOf } from "./clients.js";
import { route } from "./routing.js";
import { pathOf } from "./urls.js";

/** @typedef {import("./types.js").Link} Link */

/**
 * Makes the `redirectSystemPath` of `app/+native-intent`. It turns your links into their screens and leaves other URLs
 * as they are. A deferred link is navigated to when it comes.
 * @param {import("./types.js").Tapline} tapline
 * @param {{ path?: (link: Link) => string | null | undefined }} [options] `path` chooses a link's route, in place of
 *   its deep link. Null stays where the app is.
 * @returns {(event: { path: string, initial: boolean }) => Promise<string | null>}
 */
export function createRedirectSystemPath(tapline, { path: choosePath = pathOf } = {}) {
  const core = coreOf(tapline);
  if (!core) return async ({ path }) => path;

  /** @param {Link} link */
  const pathFor = (link) => core.errors.guard(() => choosePath(link), "listener");

  core.inbox.navigateWith((link) => {
    const path = pathFor(link);
    try {
      if (path) router.navigate(path);
      return true;
    } catch {
      return false; // the router throws until its first render
    }
  });

  /** @satisfies {import("expo-router").NativeIntent["redirectSystemPath"]} */
  const redirectSystemPath = async ({ path, initial }) => {
    const { foreign, link } = await route(core, path, initial);
    return foreign ?? ((link && pathFor(link)) || (initial ? "/" : null));
  };
  return redirectSystemPath;
}
