// The phone's connection: to real nodes on loopback, with the faults that a test asks for.
import { once } from "node:events";
import http from "node:http";
import { text } from "node:stream/consumers";

import { device, die } from "./modules.js";

export const requests = [];

/** As much of a Response as a phone is sure to have. Node's own fetch would double what a launch costs. */
function responseOf({ status, headers = {}, body }) {
  const get = (name) => headers[name] ?? null;
  return { status, ok: status >= 200 && status < 300, headers: { get }, text: async () => body };
}

async function exchange(url, { method, headers, body, signal }) {
  const phone = { "x-forwarded-for": device.address, "user-agent": "okhttp/4.12.0" };
  const sent = http.request(url, { method, headers: { ...headers, ...phone }, signal }).end(body);
  const [answer] = await once(sent, "response");
  return { status: answer.statusCode, headers: answer.headers, body: await text(answer) };
}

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
  if (fault?.status) return responseOf({ body: "<html>", ...fault });
  const response = await exchange(url, init);
  request.status = response.status;
  request.answer = response.headers["content-type"]?.includes("json") ? JSON.parse(response.body) : null;
  if (fault?.killed) die();
  if (fault?.suspended) device.clockError = (device.clockError ?? 0) + fault.suspended;
  if (fault?.lost) throw new TypeError("Network request failed");
  return responseOf(response);
}

/** React Native's fetch follows every redirect, whatever it is told. */
async function following(url, init) {
  const response = await connect(url, init);
  const next = response.headers.get("location");
  return next ? following(new URL(next, url).href, init) : response;
}

globalThis.fetch = following;
globalThis.expoFetch = (url, init) => (init.redirect === "manual" ? connect(url, init) : following(url, init));
