/**
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {{ retries: number, repeatable: boolean, signal?: AbortSignal }} policy
 * @returns {Promise<T>}
 */
export function withRetries<T>(attempt: () => Promise<T>, { retries, repeatable, signal }: {
    retries: number;
    repeatable: boolean;
    signal?: AbortSignal;
}): Promise<T>;
