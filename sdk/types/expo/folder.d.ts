/**
 * JSON in ASCII: its length is its size, and half of it is still text that can be read.
 * @param {unknown} value
 */
export function encode(value: unknown): string;
/**
 * A directory of small files. Its calls are synchronous, so what a call stored survives a kill right after it.
 * A write is not atomic. Any call can throw.
 */
export class Folder {
    /** @param {string[]} path */
    constructor(...path: string[]);
    path: string[];
    names(): string[];
    /** @param {string} name */
    read(name: string): string;
    /**
     * @param {string} name
     * @param {string} text
     */
    write(name: string, text: string): void;
    /** @param {string} name */
    remove(name: string): void;
}
