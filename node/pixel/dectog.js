// Tapline's web pixel. It stores and reports nothing until it may.
(() => {
  /**
   * @typedef {{type?: string, revenue?: number | string, currency?: string, customer_id?: string | number,
   *   metadata?: unknown, event_id?: string, order_id?: string | number}} Details
   * @typedef {{link?: string, text?: string, button?: string, position?: string, mobileOnly?: boolean}} Banner
   */
  const page = /** @type {{dectog?: object}} */ (/** @type {unknown} */ (window));
  const tag = document.currentScript;
  const early = page.dectog;
  if (!(tag instanceof HTMLScriptElement) || (early && "track" in early)) return;

  const api = new URL("/api/v1/", tag.src).href;
  const { siteKey = "", consent: mode = "auto" } = tag.dataset;
  const optedOut = "globalPrivacyControl" in navigator && navigator.globalPrivacyControl === true;
  /** @param {unknown} problem */
  const warn = (problem) => console.warn("dectog:", problem);

  /** @param {string} name */
  const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]+)`)?.[1] ?? null;

  /** @param {string} name @param {string} value @param {number} days */
  function setCookie(name, value, days) {
    document.cookie = `${name}=${value}; Max-Age=${days * 86400}; Path=/; SameSite=Lax${location.protocol === "https:" ? "; Secure" : ""}`;
  }

  const inURL = () => new URLSearchParams(location.search).get("dtg_click")?.match(/^[\w-]{1,64}$/)?.[0] ?? null;
  let landedWith = inURL(); // a single-page app may drop it from the URL before the visitor answers
  const clickId = () => inURL() ?? landedWith ?? cookie("dtg_click");

  let answer = cookie("dtg_consent");
  let required = true;
  let cookieDays = 30;
  /** @type {string[]} Events, as JSON. */
  let queue = [];
  const consented = () => (answer ? answer === "1" : mode === "granted" && !optedOut);
  const allowed = () => consented() || !(answer || optedOut || required);

  /** Each event has an id, so a repeat counts once. @param {string[]} events @param {number} retries */
  async function send(events, retries) {
    if (!allowed()) return;
    const body = new Blob([`${JSON.stringify({ k: siteKey, click_id: clickId(), consent: consented() }).slice(0, -1)},"events":[${events}]}`], { type: "text/plain" });
    const reply = await fetch(api + "web-events", { method: "POST", body, credentials: "omit", keepalive: body.size < 30e3 }).catch(() => null);
    if (!reply || reply.status === 429 || reply.status >= 500) {
      if (retries) setTimeout(send, 60e3 / retries ** 2, events, retries - 1);
      return;
    }
    const receipt = await reply.json().catch(() => ({}));
    if (receipt.error || receipt.rejected?.length) warn(receipt.error ?? receipt.rejected);
  }

  function flush() {
    if (!allowed()) return;
    const id = inURL() ?? landedWith;
    if (id) setCookie("dtg_click", id, cookieDays);
    while (queue.length) void send(queue.splice(0, 20), 3);
  }

  /** @param {string} name @param {Details | null} [details] */
  function track(name, details) {
    const { type, revenue, currency, customer_id, metadata, event_id, order_id } = details ?? {};
    const asked = type === "lead" || type === "conversion" ? type : "custom";
    const kind = name === "purchase" ? "conversion" : name === "signup" || name === "lead" ? "lead" : asked;
    const amount = revenue == null || revenue === "" ? NaN : Number(revenue);
    if (kind === "conversion" && !isFinite(amount)) return warn(`${name} needs revenue`);
    if (answer === "0" || queue.length >= 200) return;
    const id = event_id || (order_id == null || order_id === "" ? crypto.getRandomValues(new Uint32Array(4)).join("-") : `order-${order_id}`);
    queue.push(JSON.stringify({
      type: kind, event_name: name, revenue: amount, currency, customer_id: customer_id?.toString(), metadata, client_event_id: String(id),
    }));
    queueMicrotask(flush);
  }

  /** @param {unknown} given */
  function consent(given) {
    answer = given === true ? "1" : "0";
    setCookie("dtg_consent", answer, 365);
    if (answer === "1") return queueMicrotask(flush);
    queue = [];
    landedWith = null;
    setCookie("dtg_click", "", 0);
    setCookie("dtg_banner", "", 0);
  }

  /** @param {string} name @param {string} style @param {string} text */
  function element(name, style, text) {
    const made = document.createElement(name);
    made.style.cssText = `all:revert;font:inherit;color:inherit;${style}`;
    made.textContent = text;
    return made;
  }

  /** @param {Banner} [options] */
  function banner(options = {}) {
    const { link = "", text = "Get the app", button = "Open", position, mobileOnly } = options;
    const agent = navigator.userAgent;
    const mobile = /iPhone|iPad|Android/.test(agent) || (agent.includes("Macintosh") && navigator.maxTouchPoints > 1);
    if (!/^https?:\/\//i.test(link)) return warn("a banner needs an http or https link");
    if (cookie("dtg_banner") || !(mobile || mobileOnly === false)) return;
    if (!document.body) return addEventListener("DOMContentLoaded", () => banner(options));
    const bar = element("aside", `position:fixed;z-index:2147483647;left:0;right:0;${position === "top" ? "top" : "bottom"}:0;display:flex;gap:12px;
      align-items:center;padding:10px 4px 10px 16px;background:#fff;color:#111;font:15px/1.3 system-ui,sans-serif;box-shadow:0 0 8px #0004`, "");
    const open = element("a", "padding:10px 16px;border-radius:8px;background:#111;color:#fff;font-weight:600;text-decoration:none", button);
    const close = element("button", "width:44px;height:44px;flex:none;border:0;background:none;font-size:24px;cursor:pointer", "\u00d7");
    open.setAttribute("href", link);
    close.setAttribute("aria-label", "Close");
    close.onclick = () => {
      bar.remove();
      if (allowed()) setCookie("dtg_banner", "closed", 30);
    };
    document.getElementById("dectog-banner")?.remove();
    bar.id = "dectog-banner";
    bar.append(element("span", "flex:1;min-width:0;overflow-wrap:anywhere", text), open, close);
    document.body.append(bar);
  }

  /** @type {Record<string, Function>} */
  const calls = { track, consent, clickId, banner };

  /** @param {...[string, ...unknown[]]} pushed */
  function push(...pushed) {
    for (const call of pushed) {
      try {
        const [name, ...rest] = call;
        calls[name](...rest);
      } catch (problem) {
        warn(problem); // one bad call must not lose the others
      }
    }
  }

  page.dectog = { ...calls, push };
  if (Array.isArray(early)) push(...early);
  flush();
  if (mode === "auto" && !answer && !optedOut) {
    fetch(`${api}web-config?k=${encodeURIComponent(siteKey)}`, { credentials: "omit" }).then((reply) => reply.json()).then((config) => {
      if (config.error) return warn(config.error);
      required = config.consent_required !== false;
      cookieDays = config.cookie_days;
      flush();
    }).catch(warn);
  }
})();
