/**
 * @typedef {object} PluginOptions
 * @property {string | string[]} links What the account's links begin with: a link's URL without its slug, such as
 *   `https://go.example.com` or `https://links.example.com/r/acme`.
 * @property {string} [scheme] The app's own URL scheme, to add to those that it has.
 */

/**
 * @typedef {object} Origin
 * @property {string} host
 * @property {string} pathPrefix `/r/<username>/` on a host that accounts share, and otherwise `/`.
 */

const EXAMPLE = '["tapline-sdk", { "links": ["https://go.example.com", "https://links.example.com/r/acme"] }]';
const HOST_NAME = /^([a-z0-9-]+\.)+[a-z][a-z0-9-]*$/;

/** @param {string} problem */
function refusal(problem) {
  return new Error(`tapline-sdk: ${problem}. In "plugins", write for example ${EXAMPLE}`);
}

/**
 * @param {unknown} options
 * @returns {{ origins: Origin[], unverifiable: string[], scheme: string | undefined }}
 */
export function readOptions(options) {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw refusal("the plugin needs an object of options");
  }
  const { links, scheme, ...others } = /** @type {Record<string, unknown>} */ (options);
  const [unknown] = Object.keys(others);
  if (unknown) throw refusal(`there is no option "${unknown}", only "links" and "scheme"`);
  const urls = [links ?? []].flat().map(readURL);
  if (urls.length === 0) throw refusal('"links" must say what your links begin with');
  return {
    origins: urls.filter(isVerifiable).map((url) => ({ host: url.hostname, pathPrefix: url.pathname })),
    unverifiable: urls.filter((url) => !isVerifiable(url)).map(String),
    scheme: readScheme(scheme),
  };
}

/** @param {unknown} text */
function readURL(text) {
  const refuse = (/** @type {string} */ problem) => refusal(`${JSON.stringify(text)} in "links" ${problem}`);
  if (typeof text !== "string") throw refuse("is not a URL");
  const whole = text.includes("://") ? text : `https://${text}`;
  if (!/^https?:/i.test(whole) || !URL.canParse(whole)) throw refuse("is not an https URL");
  const url = new URL(whole);
  if (url.username || url.search || url.hash || url.hostname.includes("*")) {
    throw refuse("must have no user, wildcard, query or fragment");
  }
  url.hostname = url.hostname.replace(/\.$/, "");
  url.pathname = url.pathname.toLowerCase().replace(/\/*$/, "/");
  if (!/^\/(r\/[a-z0-9-]+\/)?$/.test(url.pathname)) {
    throw refuse("must end with its host, or with /r/ and the account's username");
  }
  return url;
}

/**
 * Both platforms fetch their association file by name, over https, from port 443.
 * @param {URL} url
 */
function isVerifiable(url) {
  return url.protocol === "https:" && !url.port && HOST_NAME.test(url.hostname) && !url.hostname.endsWith(".localhost");
}

/** @param {unknown} scheme */
function readScheme(scheme) {
  if (scheme === undefined) return undefined;
  if (typeof scheme !== "string" || !/^[a-z][a-z0-9+.-]*$/.test(scheme) || /^https?$/.test(scheme)) {
    throw refusal(`"scheme" must be the app's own, in lower case and without "://", not ${JSON.stringify(scheme)}`);
  }
  return scheme;
}
