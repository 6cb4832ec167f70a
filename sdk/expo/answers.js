/** @import { Attribution, Link } from "./types.js" */

/**
 * @param {Record<string, any>} answer That of POST open, or one with its keys.
 * @returns {Link}
 */
export function linkOf(answer) {
  const metadata = answer.metadata ?? {};
  const query = answer.custom_params?.query;
  // The server puts the visitor's query in the place of any metadata of that name.
  const forwarded = JSON.stringify(query) !== JSON.stringify(metadata.query);
  return {
    slug: answer.slug,
    deepLink: answer.deep_link ?? null,
    metadata,
    params: (forwarded && query) || answer.click_params?.query || {},
    url: answer.url ?? null,
    target: answer.target ?? null,
    campaign: answer.click_params?.campaign ?? null,
    referrerCustomerId: answer.referrer_customer_id ?? null,
    deferred: false,
    confidence: answer.confidence ?? "guaranteed",
    offline: false,
  };
}

/**
 * @param {Record<string, any>} verdict
 * @returns {Attribution}
 */
export function attributionOf(verdict) {
  const { routing, link, custom_params } = verdict;
  return {
    installId: verdict.install_id,
    matched: verdict.matched,
    matchSource: verdict.match_source,
    isReinstall: verdict.is_reinstall,
    isUpdate: verdict.install_state === "update",
    link: routing ? { ...linkOf({ ...link, ...routing, custom_params }), deferred: true } : null,
  };
}
