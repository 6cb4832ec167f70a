/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {Kind} kind
 * @property {string} [unsaved] Its text, if the disk refused it.
 */
/** Reports that wait to be sent, oldest first. Each is a file that is written once, so a kill can spoil no other. */
export class Queue {
    /** @param {import("./errors.js").ErrorLog} errors */
    constructor(errors: import("./errors.js").ErrorLog);
    dropped: number;
    errors: import("./errors.js").ErrorLog;
    folder: Folder;
    /** @type {Entry[]} */
    entries: Entry[];
    lastNumber: number;
    /**
     * @param {Kind} kind
     * @param {object} report
     */
    add(kind: Kind, report: object): Entry;
    makeRoom(): void;
    /**
     * Gives no report for a file that a kill cut short, and removes it: the call that wrote it never returned.
     * @param {Entry} entry
     */
    read(entry: Entry): {
        report: Record<string, any> | undefined;
        bytes: number;
    };
    /** @param {Entry[]} entries */
    remove(entries: Entry[]): void;
    /**
     * @param {Entry} entry
     * @param {unknown} reason
     */
    drop(entry: Entry, reason: unknown): void;
}
export type Kind = "screen" | "custom" | "open" | "vital";
export type Entry = {
    name: string;
    kind: Kind;
    /**
     * Its text, if the disk refused it.
     */
    unsaved?: string | undefined;
};
import { Folder } from "./folder.js";
