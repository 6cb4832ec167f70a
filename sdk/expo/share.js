import { TaplineError, isRefusal } from "./errors.js";
import { SECOND } from "./time.js";

/** @import { Core } from "./core.js" */
/** @import { Share } from "./types.js" */

const LONGEST_DEEP_LINK = 512;

/**
 * @param {Core} core
 * @param {Share} share
 */
export async function shareLink(core, share) {
  const query = queryOf(share, share.params);
  const { app_id } = await core.config.current();
  return (await lastingUrl(core, "share-links", { app_id })) + query;
}

/**
 * @param {Core} core
 * @param {Omit<Share, "params">} share
 */
export async function referralLink(core, share) {
  const { consent, saved } = core.state;
  if (consent !== "granted" || !saved.customerId) {
    throw new TaplineError("invalid_argument", "A referral link needs consent, and a customer who is identified");
  }
  const query = queryOf(share);
  return (await lastingUrl(core, "referral-links", { customer_id: saved.customerId })) + query;
}

/**
 * The last answer serves while the server is out of reach, so that a user can share offline.
 * @param {Core} core
 * @param {string} route
 * @param {object} body
 * @returns {Promise<string>}
 */
async function lastingUrl({ api, state }, route, body) {
  const asked = JSON.stringify([api.key, body]);
  const last = state.saved.shared?.[route];
  const known = last?.asked === asked ? last.url : undefined;
  try {
    const { url } = await api.call(route, body, (known ? 3 : 10) * SECOND);
    if (url !== known) state.update({ shared: { ...state.saved.shared, [route]: { asked, url } } });
    return url;
  } catch (error) {
    if (known && !isRefusal(error)) return known;
    throw error;
  }
}

/**
 * A tap drops a faulty deep link in silence, so it is refused here.
 * @param {Share} share
 * @param {Share["params"]} [params]
 */
function queryOf({ deepLink, campaign, label }, params) {
  const screen = deepLink?.replace(/^\/+/, "");
  if (screen && ([...screen].length > LONGEST_DEEP_LINK || /^[a-z][a-z0-9+.-]*:|[\r\n\t]|#Intent;/i.test(screen))) {
    throw new TaplineError("invalid_argument", "A deep link is a path of at most 512 characters, such as product/42");
  }
  const pairs = Object.entries({ ...params, dec_deeplink: screen, dec_campaign: campaign, dec_label: label })
    .filter(([, value]) => value !== undefined && value !== null && value !== "")
    .map((pair) => pair.map((part) => encodeURIComponent(String(part))).join("="));
  return pairs.length ? `?${pairs.join("&")}` : "";
}
