export type ClientOptions = {
    /**
     * The server, such as `https://links.example.com`.
     */
    url: string;
    /**
     * A server key, or the account key. It is an error to have none.
     */
    key: string | undefined;
    /**
     * How long the server may be silent in one try; 30 seconds by default.
     */
    timeoutMs?: number | undefined;
    /**
     * After the first try; 5 by default.
     */
    retries?: number | undefined;
    /**
     * By default, `console.warn`.
     */
    onWarning?: ((warning: string, route: string) => void) | undefined;
    fetch?: typeof fetch | undefined;
};
export type CallOptions = {
    signal?: AbortSignal | undefined;
    timeoutMs?: number | undefined;
    retries?: number | undefined;
    headers?: Record<string, string> | undefined;
};
/**
 * With the same `idempotencyKey` and arguments, a call within five minutes gets the first one's answer.
 */
export type IdempotentOptions = CallOptions & {
    idempotencyKey?: string;
};
export type Upload = string | Blob | ArrayBuffer | ArrayBufferView;
export type Labels = {
    [key: `utm_${string}` | `dec_${string}` | `adto_${string}`]: string;
};
export type Call = {
    /**
     * Such as `GET links/{slug}`.
     */
    route: string;
    params?: Record<string, string> | undefined;
    query?: Record<string, unknown> | undefined;
    body?: any;
    file?: Upload | undefined;
    /**
     * Whether the route reads `Idempotency-Key`.
     */
    idempotent?: boolean | undefined;
    /**
     * Whether it may answer with a file.
     */
    download?: boolean | undefined;
};
export type Json<Message> = Message extends {
    content: {
        "application/json": infer Value;
    };
} ? Value : never;
export type Body<Id extends keyof operations> = Json<operations[Id]["requestBody"]>;
export type Query<Id extends keyof operations> = NonNullable<operations[Id]["parameters"]["query"]>;
export type Answer<Id extends keyof operations> = Json<operations[Id]["responses"][keyof operations[Id]["responses"] & (200 | 201 | 202)]>;
export type Item<Id extends keyof operations> = Answer<Id> extends {
    data: (infer Value)[] | null;
} ? Value : never;
import type { operations } from "tapline-sdk/openapi";
