// The phone's connection: to real nodes on loopback, with the faults that a test asks for.
import { device, die } from "./modules.js";

export const requests = [];

const realFetch = globalThis.fetch;

/**
 * A fault has a `route`, and may have `containing` (text of the body), `over` (its bytes) and `times`.
 * It gives a `status`, or lets the request reach the node and then has the answer `lost`, or the app `killed` or
 * `suspended` for so many milliseconds.
 */
function takeFault(route, body = "") {
  const fits = (fault) =>
    route.endsWith(fault.route) && body.includes(fault.containing ?? "") && body.length >= (fault.over ?? 0);
  const fault = device.faults?.find((fault) => fault.times !== 0 && fits(fault));
  if (fault?.times) fault.times--;
  return fault;
}

async function connect(url, init) {
  const { hostname, pathname } = new URL(url);
  const route = pathname.replace("/api/v1/", "");
  const request = { route, url, body: init.body && JSON.parse(init.body), at: performance.now() };
  requests.push(request);
  if (device.offline) throw new TypeError("Network request failed");
  if (!["127.0.0.1", "localhost"].includes(hostname)) throw new Error(`The test has no server at ${hostname}`);
  const fault = takeFault(route, init.body);
  if (fault?.status) return new Response(fault.body ?? "<html>", fault);
  const headers = { ...init.headers, "x-forwarded-for": device.address, "user-agent": "okhttp/4.12.0" };
  const response = await realFetch(url, { ...init, headers, redirect: "manual" });
  request.status = response.status;
  request.answer = await response
    .clone()
    .json()
    .catch(() => null);
  if (fault?.killed) die();
  if (fault?.suspended) device.clockError = (device.clockError ?? 0) + fault.suspended;
  if (fault?.lost) throw new TypeError("Network request failed");
  return response;
}

/** React Native's fetch follows every redirect, whatever it is told. */
async function following(url, init) {
  const response = await connect(url, init);
  const next = response.headers.get("location");
  return next ? following(new URL(next, url).href, init) : response;
}

globalThis.fetch = following;
globalThis.expoFetch = (url, init) => (init.redirect === "manual" ? connect(url, init) : following(url, init));
