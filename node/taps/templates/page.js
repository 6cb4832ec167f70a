const page = /** @type {HTMLElement} */ (document.querySelector("main"));
const { click = "", copy = "", destination = "", intent = "" } = page.dataset;

/** @param {Record<string, string | number | undefined>} facts */
function report(facts) {
  if (click) navigator.sendBeacon("/_/collect", JSON.stringify({ c: click, ...facts }));
}

/**
 * @template T
 * @param {string} feature
 * @param {Record<string, T>} answers by the feature's value
 */
function preference(feature, answers) {
  return Object.entries(answers).find(([value]) => matchMedia(`(${feature}: ${value})`).matches)?.[1];
}

// On iOS this font follows the system's text size.
function textSize() {
  if (!("ios" in page.dataset) || !CSS.supports("font", "-apple-system-body")) return undefined;
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.font = "-apple-system-body";
  const size = parseFloat(getComputedStyle(probe).fontSize);
  probe.remove();
  return size;
}

function reportProfile() {
  if (page.dataset.profile !== "true") return;
  const { connection } = /** @type {{connection?: {type?: string, effectiveType?: string}}} */ (navigator);
  report({
    w: screen.width,
    h: screen.height,
    dpr: devicePixelRatio,
    t: navigator.maxTouchPoints,
    e: connection?.effectiveType ?? connection?.type,
    fs: textSize(),
    cs: preference("prefers-color-scheme", { dark: "dark", light: "light" }),
    hc: preference("prefers-contrast", { more: 1, "no-preference": 0 }),
    rm: preference("prefers-reduced-motion", { reduce: 1, "no-preference": 0 }),
    tz: -new Date().getTimezoneOffset(),
  });
}

// Branch's SDK reads only a URL item, which WebKit makes of a uri-list and not of text.
async function copyAsURL() {
  const as = (/** @type {string} */ type) => new Blob([copy], { type });
  await navigator.clipboard.write([
    new ClipboardItem({ "text/plain": as("text/plain"), "text/uri-list": as("text/uri-list") }),
  ]);
}

// The app reads the link back after its install. A browser may refuse.
async function copyLink() {
  try {
    await copyAsURL().catch(() => navigator.clipboard.writeText(copy));
    return true;
  } catch {
    return false;
  }
}

// Timers, or 0: to try the app, and to go on without it.
let attempt = 0;
let departure = 0;

function stay() {
  clearTimeout(attempt);
  clearTimeout(departure);
  departure = 0;
}

/**
 * Leaves for the destination, unless the app has come to the front by then.
 * @param {number} delay in milliseconds
 */
function leaveIn(delay) {
  clearTimeout(departure);
  departure = window.setTimeout(() => {
    departure = 0;
    if (!document.hidden) location.replace(destination);
  }, delay);
}

function touchCheck() {
  let next = destination;
  if (navigator.maxTouchPoints > 1) next = next.replace(/([?&]_ipad=)0/, (_, key) => `${key}1`);
  if (document.referrer) {
    const { protocol, host } = new URL(document.referrer);
    next += `&_ref=${encodeURIComponent(`${protocol}//${host}`)}`;
  }
  location.replace(next + location.hash);
}

/** @param {number} duration in milliseconds */
function showWaiting(duration) {
  page.classList.add("waiting");
  setTimeout(() => page.classList.remove("waiting"), duration);
}

/** The store's button waits a moment for the link to be copied. */
function copyOnTheWayToTheStore() {
  if (!copy) return;
  document.getElementById("get")?.addEventListener("click", async (event) => {
    event.preventDefault();
    const copied = copyLink().then((done) => document.getElementById("copied")?.toggleAttribute("hidden", !done));
    await Promise.race([copied, new Promise((resolve) => setTimeout(resolve, 600))]);
    location.assign(destination);
  });
}

/** What a page that leaves by itself does when the visitor, or the app, gets there first. */
function yieldToTheVisitor() {
  // A timer that was frozen behind the app must not fire on the way back.
  document.addEventListener("visibilitychange", () => document.hidden && stay());
  addEventListener("pagehide", stay);
  for (const button of page.querySelectorAll("a")) button.addEventListener("click", stay);
  document.getElementById("open")?.addEventListener("click", () => {
    if (copy) void copyLink();
    leaveIn(2000);
  });
  copyOnTheWayToTheStore();
}

function interstitial() {
  reportProfile();
  yieldToTheVisitor();
  showWaiting(1600);
  if (!intent) return leaveIn(300);
  attempt = window.setTimeout(() => location.assign(intent), 450);
  // Meta's browsers ignore an intent's fallback.
  if ("meta" in page.dataset) leaveIn(450 + 1500);
}

// An iOS web view opens a scheme, asks first, or ignores it, as its app pleases, and tells the page nothing.
function attemptScheme() {
  const button = /** @type {HTMLAnchorElement} */ (page.querySelector("[data-button=cta_open]"));
  attempt = window.setTimeout(() => location.assign(button.href), 100);
}

function tryApp() {
  reportProfile();
  yieldToTheVisitor();
  showWaiting(2500);
  attemptScheme();
  leaveIn(2500);
  // The store must not open behind the question whether to open the app.
  addEventListener("blur", () => clearTimeout(departure));
  addEventListener("focus", () => departure && leaveIn(2000));
}

// It never leaves by itself, since only a tap may copy the link.
function tapToStore() {
  reportProfile();
  if ("appFirst" in page.dataset) attemptScheme();
  copyOnTheWayToTheStore();
}

for (const button of page.querySelectorAll("a")) {
  if (button.dataset.button) button.addEventListener("click", () => report({ a: button.dataset.button }));
}
if (page.dataset.page === "touch_check") touchCheck();
if (page.dataset.page === "interstitial") interstitial();
if (page.dataset.page === "try_app") tryApp();
if (page.dataset.page === "tap_to_store") tapToStore();
