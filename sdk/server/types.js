/** @import { operations } from "tapline-sdk/openapi" */

/**
 * @typedef {object} ClientOptions
 * @property {string} url The server, such as `https://links.example.com`.
 * @property {string | undefined} key A server key, or the account key. It is an error to have none.
 * @property {number} [timeoutMs] How long the server may be silent in one try; 30 seconds by default.
 * @property {number} [retries] After the first try; 5 by default.
 * @property {(warning: string, route: string) => void} [onWarning] By default, `console.warn`.
 * @property {typeof fetch} [fetch]
 */

/**
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal]
 * @property {number} [timeoutMs]
 * @property {number} [retries]
 * @property {Record<string, string>} [headers]
 */

/**
 * With the same `idempotencyKey` and arguments, a call within five minutes gets the first one's answer.
 * @typedef {CallOptions & { idempotencyKey?: string }} IdempotentOptions
 */

/** @typedef {string | Blob | ArrayBuffer | ArrayBufferView} Upload */
/** @typedef {{ [key: `utm_${string}` | `dec_${string}` | `adto_${string}`]: string }} Labels */

/**
 * @typedef {object} Call
 * @property {string} route Such as `GET links/{slug}`.
 * @property {Record<string, string>} [params]
 * @property {Record<string, unknown>} [query]
 * @property {any} [body]
 * @property {Upload} [file]
 * @property {boolean} [idempotent] Whether the route reads `Idempotency-Key`.
 * @property {boolean} [download] Whether it may answer with a file.
 */

/**
 * @template Message
 * @typedef {Message extends { content: { "application/json": infer Value } } ? Value : never} Json
 */

/**
 * @template {keyof operations} Id
 * @typedef {Json<operations[Id]["requestBody"]>} Body
 */

/**
 * @template {keyof operations} Id
 * @typedef {NonNullable<operations[Id]["parameters"]["query"]>} Query
 */

/**
 * @template {keyof operations} Id
 * @typedef {Json<operations[Id]["responses"][keyof operations[Id]["responses"] & (200 | 201 | 202)]>} Answer
 */

/**
 * @template {keyof operations} Id
 * @typedef {Answer<Id> extends { data: (infer Value)[] | null } ? Value : never} Item
 */

export {};
