// Reads a chart's days by pointer and keyboard.

/** @type {WeakMap<Element, string[]>} */
const wholeRange = new WeakMap();

/**
 * Shows a day in the legend, or with null the whole range.
 * @param {Element} plot
 * @param {Element | null} day
 */
function choose(plot, day) {
  const cells = [...(plot.previousElementSibling?.querySelectorAll("div:first-child dt, dd") ?? [])];
  if (!wholeRange.has(plot)) wholeRange.set(plot, cells.map((cell) => cell.textContent ?? ""));
  plot.querySelector(".chosen")?.classList.remove("chosen");
  day?.classList.add("chosen");
  const texts = day instanceof SVGElement ? [day.dataset.date, ...(day.dataset.values ?? "").split("|")] : wholeRange.get(plot);
  cells.forEach((cell, i) => (cell.textContent = texts?.[i] ?? ""));
}

/** @param {Event} event */
const plotOf = (event) => (event.target instanceof Element ? event.target.closest(".plot") : null);

document.addEventListener("pointerover", (event) => {
  const plot = plotOf(event);
  if (plot) choose(plot, /** @type {Element} */ (event.target).closest("[data-date]"));
});

for (const leaving of ["mouseout", "focusout"]) {
  document.addEventListener(leaving, (event) => {
    const plot = plotOf(event);
    const to = /** @type {FocusEvent} */ (event).relatedTarget;
    if (plot && !(to instanceof Node && plot.contains(to))) choose(plot, null);
  });
}

document.addEventListener("keydown", (event) => {
  const plot = plotOf(event);
  if (!plot) return;
  const days = [...plot.querySelectorAll("[data-date]")];
  const now = days.findIndex((day) => day.matches(".chosen"));
  const last = days.length - 1;
  const next = { ArrowLeft: now < 0 ? last : Math.max(now - 1, 0), ArrowRight: Math.min(now + 1, last), Home: 0, End: last }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  choose(plot, days[next]);
});
