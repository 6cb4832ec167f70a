// Follows the domains that wait for DNS, and leaves the form below them alone.

async function refresh() {
  const shown = document.getElementById("domains");
  if (document.hidden || !shown?.querySelector(".badge.warn, .badge.bad") || shown.contains(document.activeElement)) return;
  const answer = await fetch(location.pathname.replace(/(\/settings\/domains)\/.*/, "$1"));
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("domains");
  if (fresh) shown.replaceWith(fresh);
}

setInterval(() => refresh().catch(() => {}), 60e3); // a failure is made up for a minute later
