// Tapline's web pixel. It stores and reports nothing until it may.
(() => {
  /**
   * @typedef {{type?: string, revenue?: number | string, currency?: string, customer_id?: string | number,
   *   metadata?: unknown, event_id?: string, order_id?: string | number}} Details
   * @typedef {{link?: string, text?: string, button?: string, position?: string, mobileOnly?: boolean}} Banner
   */
  const page = /** @type {Record<string, object | undefined>} */ (/** @type {unknown} */ (window));
  const tag = document.currentScript;
  if (!(tag instanceof HTMLScriptElement)) return;
  // As adto.js it has AdTo's names. Under either name it reads the other's tag and cookies too.
  const asAdTo = new URL(tag.src).pathname.endsWith("/adto.js");
  const [own, ...prefixes] = asAdTo ? ["adto", "adto_", "dtg_"] : ["dectog", "dtg_", "adto_"];
  const early = page[own];
  if (early && "track" in early) return;

  const api = new URL("/api/v1/", tag.src).href;
  const { siteKey = "", consent: mode = "auto" } = tag.dataset;
  const optedOut = "globalPrivacyControl" in navigator && navigator.globalPrivacyControl === true;
  /** @param {unknown} problem */
  const warn = (problem) => console.warn(`${own}:`, problem);

  /** @param {(prefix: string) => string | undefined} read */
  const either = (read) => prefixes.map(read).find(Boolean) ?? null;
  /** @param {string} name */
  const cookie = (name) => either((prefix) => document.cookie.match(`(?:^|; )${prefix}${name}=([^;]+)`)?.[1]);

  /** @param {string} name @param {string} value @param {number} days */
  function setCookie(name, value, days) {
    const rest = `Path=/; SameSite=Lax${location.protocol === "https:" ? "; Secure" : ""}`;
    document.cookie = `${prefixes[1]}${name}=; Max-Age=0; ${rest}`;
    document.cookie = `${prefixes[0]}${name}=${value}; Max-Age=${days * 86400}; ${rest}`;
  }

  const inURL = () => either((prefix) => new URLSearchParams(location.search).get(`${prefix}click`)?.match(/^[\w-]{1,64}$/)?.[0]);
  let landedWith = inURL(); // a single-page app may drop it from the URL before the visitor answers
  const clickId = () => inURL() ?? landedWith ?? cookie("click");

  // What brought the visitor, as a link's parameters. Only adto.js keeps it: a site of dectog.js has declared no such cookie.
  const source = new URLSearchParams([...new URLSearchParams(location.search)]
    .filter(([key]) => /^utm_(source|medium|campaign|term|content)$/.test(key)).map(([key, value]) => [key, value.slice(0, 200)]));
  const sender = document.referrer.match(/^https?:\/\/[^/]+/)?.[0];
  if (sender && sender !== location.origin) source.set("adto_web_referrer", sender);

  let answer = cookie("consent"); // 0 or 1, and after a 1 the answer on ad networks: y, n or none
  let required = true;
  let cookieDays = 30;
  /** @type {string[]} Events, as JSON. */
  let queue = [];
  const consented = () => (answer ? /^1[yn]?$/.test(answer) : mode === "granted" && !optedOut);
  const allowed = () => consented() || !(answer || optedOut || required);

  /** Each event has an id, so a repeat counts once. With none, it states a no. @param {string[]} events @param {number} retries */
  async function send(events, retries, click_id = clickId()) {
    if (events.length && !allowed()) return;
    const sharing = answer === "0" ? { ads: false, analytics: false } : answer?.[1] && { ads: answer[1] === "y" };
    const body = new Blob([`${JSON.stringify({ k: siteKey, click_id, consent: consented(), ...(sharing || {}) }).slice(0, -1)},"events":[${events}]}`], { type: "text/plain" });
    const reply = await fetch(api + "web-events", { method: "POST", body, credentials: "omit", keepalive: body.size < 30e3 }).catch(() => null);
    if (!reply || reply.status === 429 || reply.status >= 500) {
      if (retries) setTimeout(send, 60e3 / retries ** 2, events, retries - 1, click_id);
      return;
    }
    const receipt = await reply.json().catch(() => ({}));
    if (receipt.error || receipt.rejected?.length) warn(receipt.error ?? receipt.rejected);
  }

  function flush() {
    if (!allowed()) return;
    const id = inURL() ?? landedWith;
    if (id) setCookie("click", id, cookieDays);
    if (asAdTo && `${source}`) setCookie("src", `${source}`, cookieDays);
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

  /** @param {unknown} given @param {{ads?: boolean} | null} [purposes] */
  function consent(given, purposes) {
    const was = answer;
    answer = given !== true ? "0" : `1${purposes?.ads == null ? (was?.[1] ?? "") : purposes.ads === true ? "y" : "n"}`;
    setCookie("consent", answer, 365);
    // Without that cookie, the script has never been allowed to speak of this visitor.
    if (answer !== was && /[0n]/.test(answer) && cookie("click")) void send([], 3);
    if (given === true) return queueMicrotask(flush);
    queue = [];
    landedWith = null;
    setCookie("click", "", 0);
    setCookie("banner", "", 0);
    setCookie("src", "", 0);
  }

  /** Adds the visit's source to a link, which keeps any value of its own. @param {string} address */
  function withSource(address) {
    if (!asAdTo || !allowed()) return address;
    const to = new URL(address, location.href);
    const added = new URLSearchParams([...new URLSearchParams(`${source}` || (cookie("src") ?? ""))].filter(([key]) => !to.searchParams.has(key)));
    if (!`${added}`) return address;
    to.search += `${to.search ? "&" : ""}${added}`;
    return to.href;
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
    if (cookie("banner") || !(mobile || mobileOnly === false)) return;
    if (!document.body) return addEventListener("DOMContentLoaded", () => banner(options));
    const bar = element("aside", `position:fixed;z-index:2147483647;left:0;right:0;${position === "top" ? "top" : "bottom"}:0;display:flex;gap:12px;
      align-items:center;padding:10px 4px 10px 16px;background:#fff;color:#111;font:15px/1.3 system-ui,sans-serif;box-shadow:0 0 8px #0004`, "");
    const open = element("a", "padding:10px 16px;border-radius:8px;background:#111;color:#fff;font-weight:600;text-decoration:none", button);
    const close = element("button", "width:44px;height:44px;flex:none;border:0;background:none;font-size:24px;cursor:pointer", "\u00d7");
    open.setAttribute("href", link);
    open.onclick = () => open.setAttribute("href", withSource(link)); // consent may have come since
    close.setAttribute("aria-label", "Close");
    close.onclick = () => {
      bar.remove();
      if (allowed()) setCookie("banner", "closed", 30);
    };
    document.getElementById(`${own}-banner`)?.remove();
    bar.id = `${own}-banner`;
    bar.append(element("span", "flex:1;min-width:0;overflow-wrap:anywhere", text), open, close);
    document.body.append(bar);
  }

  /** @type {Record<string, Function>} */
  const calls = { track, consent, clickId, banner, link: withSource };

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

  page[own] = { ...calls, push };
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
