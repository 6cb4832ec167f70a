/** @param {ClientOptions} client */
export function createTransport(client: ClientOptions): {
    send: (call: Call, options?: IdempotentOptions) => Promise<any>;
    each: (call: Call, options?: CallOptions) => AsyncGenerator<any, void, any>;
};
export type Watch = {
    signal: AbortSignal;
    heard: () => void;
};
import type { ClientOptions } from "./types.js";
import type { Call } from "./types.js";
import type { IdempotentOptions } from "./types.js";
import type { CallOptions } from "./types.js";
