// What every page gains from a script. Each works without one.

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const units = [["day", 86400], ["hour", 3600], ["minute", 60]];

/** @param {Date} at */
function ago(at) {
  const seconds = (at.getTime() - Date.now()) / 1000;
  const unit = units.find(([, length]) => Math.abs(seconds) >= length);
  if (!unit) return "just now";
  return new Intl.RelativeTimeFormat("en").format(Math.round(seconds / unit[1]), unit[0]);
}

/** Puts times in the browser's zone. */
function localizeTimes() {
  for (const element of document.querySelectorAll("time")) {
    if (element.title || !element.dataset.style) continue;
    const at = new Date(element.dateTime);
    const day = at.toLocaleDateString(undefined, { dateStyle: "medium" });
    const recent = Math.abs(at.getTime() - Date.now()) < 30 * 86400e3;
    element.title = `${day}, ${at.toLocaleTimeString(undefined, { hour: "numeric", minute: "2-digit", timeZoneName: "short" })}`;
    element.textContent = { time: element.title, ago: recent ? ago(at) : day }[element.dataset.style] ?? day;
  }
}

/** @param {HTMLElement} button */
async function copy(button) {
  const text = button.dataset.copy ?? "";
  try {
    await navigator.clipboard.writeText(text);
    button.toggleAttribute("data-copied", true);
    setTimeout(() => button.removeAttribute("data-copied"), 1500);
  } catch {
    prompt("Copy this:", text); // plain HTTP has no clipboard
  }
}

/** @param {Element | null} except */
function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(except)) menu.removeAttribute("open");
  }
}

/** @param {Event} event */
const targetOf = (event) => /** @type {HTMLElement} */ (event.target);

document.addEventListener("click", (event) => {
  closeMenus(targetOf(event));
  const button = targetOf(event).closest("[data-copy]");
  if (button instanceof HTMLElement) void copy(button);
});

document.addEventListener("focusin", (event) => closeMenus(targetOf(event)));

/**
 * It lapses, because a download leaves the page in place.
 * @type {{form: EventTarget | null, button: HTMLElement | null, until: number} | null}
 */
let lastSend = null;

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? targetOf(event).dataset.confirm;
  if (lastSend?.form === event.target && lastSend.button === event.submitter && Date.now() < lastSend.until) {
    event.preventDefault(); // the server would answer it as it does the first
  } else if (question && !confirm(question)) {
    event.preventDefault();
  } else if (!event.defaultPrevented && targetOf(event).getAttribute("method") === "post") {
    lastSend = { form: event.target, button: event.submitter, until: Date.now() + 2000 };
  }
});

document.addEventListener("input", () => (lastSend = null));
window.addEventListener("pageshow", () => (lastSend = null));

document.addEventListener("keydown", (event) => {
  const target = targetOf(event);
  if (event.key === "Escape") {
    target.closest("details.menu")?.querySelector("summary")?.focus();
    closeMenus(null);
  }
  const search = document.querySelector("input[type=search]");
  if (event.key === "/" && search instanceof HTMLElement && !target.matches("input, select, textarea")) {
    event.preventDefault();
    search.focus();
  }
});

// On a phone, menus scroll sideways.
for (const current of document.querySelectorAll("nav > [aria-current]")) {
  const menu = /** @type {HTMLElement} */ (current.parentElement);
  menu.scrollLeft = current.getBoundingClientRect().right - menu.getBoundingClientRect().right + 48;
}

// The server has no list of zones to offer, and the browser has.
for (const input of document.querySelectorAll("input[name=tz]:not([type=hidden]), input[name=time_zone]")) {
  input.addEventListener("focus", () => {
    const zones = Object.assign(document.createElement("datalist"), { id: "time-zones" });
    zones.append(...["UTC", ...Intl.supportedValuesOf("timeZone")].map((zone) => new Option(zone)));
    document.body.append(zones);
    input.setAttribute("list", zones.id);
  }, { once: true });
}

localizeTimes();
new MutationObserver(localizeTimes).observe(document.body, { childList: true, subtree: true });
