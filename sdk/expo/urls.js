const SIGN_IN_TOKEN = /(access|id|oauth|refresh)_token(=|%3D|%253D)/i;
const FIREBASE_SLUG = "firebase-long-link";
const TAG = /^(amp;)*(dtg|adto)_/;

/**
 * What a link's URL says by itself.
 * @typedef {object} OwnUrl
 * @property {string} url As it may be sent.
 * @property {string} slug
 * @property {string | null} deepLink
 * @property {string} [clickId]
 */

/** @param {string} text */
export function parseUrl(text) {
  try {
    return new URL(text);
  } catch {
    return undefined;
  }
}

/** @param {string} text */
export function isWeb(text) {
  return /^https?:\/\//i.test(text);
}

/** @param {string} text */
export function hasSignInToken(text) {
  return SIGN_IN_TOKEN.test(text);
}

/**
 * @param {string} text
 * @param {string[]} hosts Names or URLs. Ports are ignored.
 */
export function isOnHost(text, hosts) {
  const nameOf = (/** @type {string} */ host) => parseUrl(isWeb(host) ? host : `https://${host}`)?.hostname;
  const name = isWeb(text) && nameOf(text);
  return Boolean(name) && hosts.some((host) => nameOf(host) === name);
}

/**
 * Reads a URL if it is a link of this Tapline. No other URL is ever sent to it.
 * @param {string} text
 * @param {{ base: string, hosts: string[], username?: string }} ours
 * @returns {OwnUrl | undefined}
 */
export function readOwnUrl(text, ours) {
  const url = parseUrl(text);
  if (!url || hasSignInToken(text)) return undefined;
  const query = url.searchParams;
  const clickId = query.get("dtg_click") ?? query.get("adto_click") ?? undefined;
  if (!isWeb(text)) {
    const tag = query.get("dtg_l") ?? query.get("adto_l");
    const slug = (tag ?? /^(?:dectog|adto):\/\/([^?#]*)/.exec(text)?.[1])?.split("/")[1];
    return slug ? { url: text, slug, clickId, deepLink: tag ? screenOf(text) : null } : undefined;
  }
  const slug = slugOnWeb(url, ours);
  if (slug === undefined) return undefined;
  const named = query.get("dec_deeplink") ?? query.get("adto_deeplink");
  const deepLink = named?.replace(/^[a-z][a-z0-9+.-]*:\/*/i, "") || null;
  // A browser keeps the fragment to itself too. After an &, a # is a mail tool's escape.
  return { url: text.replace(/([^&])#.*/, "$1"), slug, clickId, deepLink };
}

/**
 * @param {URL} url
 * @param {{ base: string, hosts: string[], username?: string }} ours
 */
function slugOnWeb(url, { base, hosts, username }) {
  const onBase = isOnHost(url.href, [base]);
  if (!onBase && !isOnHost(url.href, hosts)) return undefined;
  const segments = url.pathname.split("/").slice(1);
  const longLink = url.searchParams.has("link") ? FIREBASE_SLUG : undefined;
  // The server's own host has pages, unless the app calls it by its account's subdomain.
  const isAccounts = !onBase || url.hostname.startsWith(`${username}.`);
  if (segments[0].toLowerCase() === "r" && segments[1]) return segments[2] || longLink;
  if (segments[0] === "") return url.searchParams.get("user")?.split("/")[1] ?? (isAccounts ? longLink : undefined);
  return isAccounts ? segments[0] : undefined;
}

/**
 * The screen in a URL of the app's scheme, without Tapline's tags.
 * @param {string} text
 */
export function screenOf(text) {
  const [, path = "", query = "", fragment = ""] = /^[^:]*:\/*([^?#]*)\??([^#]*)(.*)$/.exec(text) ?? [];
  const pairs = query.split("&").filter((pair) => pair && !TAG.test(pair));
  return path + (pairs.length ? `?${pairs.join("&")}` : "") + fragment || null;
}

/**
 * A deep link as a path. It begins with exactly one slash, since a router takes two for another site.
 * @param {import("./types.js").Link | null | undefined} link
 */
export function pathOf(link) {
  return link?.deepLink ? `/${link.deepLink.replace(/^[/\\\s]+/, "")}` : null;
}
