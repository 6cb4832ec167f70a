import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

/** Serves on loopback until the test ends, and returns the URL. */
export async function serve(t, handle) {
  const server = createServer(async (request, response) => handle(request, await buffer(request), response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/**
 * Stands between a client and a node. Each step handles one request, and later requests are passed on.
 * A step gets the response, and a function that asks a node and returns what it answered.
 */
export async function proxy(t, target, ...steps) {
  const requests = [];
  const url = await serve(t, async (request, body, response) => {
    requests.push({ at: performance.now(), headers: request.headers });
    const { method, headers } = request;
    const ask = async (node = target()) => {
      const answer = await fetch(node + request.url, { method, headers, body: body.length > 0 ? body : undefined });
      return { status: answer.status, text: await answer.text() };
    };
    await (steps.shift() ?? passOn)(response, ask);
  });
  return { url, requests };
}

async function passOn(response, ask) {
  const { status, text } = await ask();
  response.writeHead(status, { "content-type": "application/json" }).end(text);
}

/** The node does the work, and its answer is lost. */
export async function loseAnswer(response, ask) {
  await ask();
  response.destroy();
}

export function refuse(status, code, headers) {
  return (response) => response.writeHead(status, headers).end(JSON.stringify({ error: { code, message: code } }));
}

export function staySilent() {}
