import { Linking } from "react-native";

import { coreOf } from "./clients.js";
import { PATIENCE, foreignUrl, route } from "./routing.js";
import { within } from "./time.js";
import { pathOf } from "./urls.js";

/** @typedef {import("./types.js").Link} Link */

const PREFIX = "tapline://";
// The container drops URLs until it has rendered, which it does once it has the initial one.
const FIRST_RENDER_MS = 500;

/**
 * @typedef {object} Extras
 * @property {(link: Link) => string | null | undefined} [path] Chooses a link's path, in place of its deep link.
 * @property {{ isReady(): boolean }} [navigationRef] Holds a late link until your navigator has mounted.
 */

/**
 * Makes the `linking` of a `NavigationContainer` from yours. Your links become their screens, deferred ones too, and
 * other URLs pass as they are. Call it once, outside any component.
 * @template {{}} ParamList
 * @param {import("./types.js").Tapline} tapline
 * @param {Partial<import("@react-navigation/native").LinkingOptions<ParamList>> & Extras} [options]
 * @returns {import("@react-navigation/native").LinkingOptions<ParamList>}
 */
export function createLinking(tapline, { path: choosePath = pathOf, navigationRef, ...linking } = {}) {
  const core = coreOf(tapline);
  const prefixes = linking.prefixes ?? [];
  if (!core) return { ...linking, prefixes };

  /** @type {Promise<string | null> | undefined} */
  let starting;
  let startedBefore = false;
  let rendered = true;
  const isReady = () => navigationRef?.isReady() ?? rendered;

  /** @param {Link | undefined} link */
  const urlFor = (link) => {
    const path = link && core.errors.guard(() => choosePath(link), "listener");
    return path ? PREFIX + path.replace(/^\/+/, "") : null;
  };

  const findInitialUrl = async () => {
    const url = await (linking.getInitialURL ? linking.getInitialURL() : core.launches.ask());
    if (url) {
      const { foreign, unvisited } = await route(core, url, true);
      return foreign ?? urlFor(unvisited);
    }
    if (!startedBefore) {
      await within(PATIENCE, Promise.all([core.launched, core.state.saved.attribution ?? tapline.getAttribution()]));
    }
    return urlFor(core.inbox.take());
  };

  /** A container mounts again after a sign-in, or in a new activity. It gets only a link that nobody has gone to. */
  const start = async () => {
    rendered = false;
    core.inbox.asking++;
    const url = await core.errors.attempt(findInitialUrl);
    core.inbox.asking--;
    core.inbox.deliverSoon();
    setTimeout(() => (rendered = true), FIRST_RENDER_MS);
    starting = undefined;
    startedBefore = true;
    return url;
  };

  return {
    ...linking,
    prefixes: [...prefixes, PREFIX],
    filter: (url) => url.startsWith(PREFIX) || (linking.filter?.(url) ?? true),
    getInitialURL: () => (starting ??= start()),

    subscribe(listener) {
      /** @param {string} url */
      const opened = async (url) => {
        const foreign = foreignUrl(core, url, await within(PATIENCE, core.links.open(url)));
        if (foreign) listener(foreign);
      };
      const stopNavigating = core.inbox.navigateWith((link) => {
        if (!isReady()) return false;
        const url = urlFor(link);
        if (url) listener(url);
        return true;
      });
      const stopListening = (linking.subscribe ?? subscribeToSystem)(opened);
      return () => {
        stopNavigating();
        stopListening?.();
      };
    },
  };
}

/** @param {(url: string) => void} listener */
function subscribeToSystem(listener) {
  const subscription = Linking.addEventListener("url", ({ url }) => listener(url));
  return () => subscription.remove();
}
