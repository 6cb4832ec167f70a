import { fetch } from "expo/fetch";

import { withDeadline } from "./api.js";
import { TaplineError } from "./errors.js";
import { SECOND } from "./time.js";
import { isOnHost } from "./urls.js";

const MOST_HOPS = 5;
const META_REFRESH = /<meta[^>]+content=["']?\s*\d+\s*;\s*url=['"]?([^"'>\s]+)/i;

/**
 * Asks a mail service where its URL leads, and stops before any other host. Following the last redirect would count a
 * second tap and end at the store. React Native's own fetch always follows, so this takes Expo's.
 * @param {string} url
 * @param {string[]} wrapperHosts
 */
export async function unwrap(url, wrapperHosts) {
  for (let hop = 0; hop < MOST_HOPS && isOnHost(url, wrapperHosts); hop++) {
    const next = await withDeadline(10 * SECOND, (signal) => nextHop(url, signal));
    if (!next) break;
    url = new URL(next, url).href;
  }
  return url;
}

/**
 * @param {string} url
 * @param {AbortSignal} signal
 */
async function nextHop(url, signal) {
  const response = await fetch(url, { redirect: "manual", credentials: "omit", signal });
  const { status } = response;
  if (status === 429 || status >= 500) {
    throw new TaplineError("http_error", `The mail service answered ${status}`, { status });
  }
  return response.headers.get("location") ?? META_REFRESH.exec(await response.text())?.[1].replace(/&amp;/g, "&");
}
