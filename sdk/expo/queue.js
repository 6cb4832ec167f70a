import { parseObject } from "../shared/http.js";
import { TaplineError } from "./errors.js";
import { Folder, encode } from "./folder.js";

const CAPACITY = 5000;

/** @typedef {"screen" | "custom" | "open" | "vital"} Kind */

/** @type {Kind[]} What a full queue gives up first. Vital are purchases, leads and identifies. */
const BY_WORTH = ["screen", "custom", "open", "vital"];

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {Kind} kind
 * @property {string} [unsaved] Its text, if the disk refused it.
 */

/** Reports that wait to be sent, oldest first. Each is a file that is written once, so a kill can spoil no other. */
export class Queue {
  dropped = 0;

  /** @param {import("./errors.js").ErrorLog} errors */
  constructor(errors) {
    this.errors = errors;
    this.folder = new Folder("queue");
    const names = errors.guard(() => this.folder.names(), "storage") ?? [];
    /** @type {Entry[]} */
    this.entries = names.sort().flatMap((name) => {
      const kind = BY_WORTH.find((kind) => name.endsWith(`.${kind}`));
      return kind ? [{ name, kind }] : [];
    });
    this.lastNumber = parseInt(this.entries[this.entries.length - 1]?.name, 10) || 0;
  }

  /**
   * @param {Kind} kind
   * @param {object} report
   */
  add(kind, report) {
    const text = encode(report);
    this.lastNumber = Math.max(this.lastNumber + 1, Date.now());
    /** @type {Entry} */
    const entry = { name: `${String(this.lastNumber).padStart(15, "0")}.${kind}`, kind, unsaved: text };
    this.entries.push(entry);
    this.errors.guard(() => {
      this.folder.write(entry.name, text);
      entry.unsaved = undefined;
    }, "storage");
    if (this.entries.length > CAPACITY) this.makeRoom();
    return entry;
  }

  makeRoom() {
    for (const kind of BY_WORTH) {
      const oldest = this.entries.find((entry) => entry.kind === kind);
      if (oldest)
        return this.drop(oldest, new TaplineError("queue_full", `The queue holds at most ${CAPACITY} reports`));
    }
  }

  /**
   * Gives no report for a file that a kill cut short, and removes it: the call that wrote it never returned.
   * @param {Entry} entry
   */
  read(entry) {
    const text = entry.unsaved ?? this.folder.read(entry.name);
    const report = parseObject(text);
    if (!report) this.remove([entry]);
    return { report, bytes: text.length };
  }

  /** @param {Entry[]} entries */
  remove(entries) {
    const gone = new Set(entries);
    this.entries = this.entries.filter((entry) => !gone.has(entry));
    for (const { name } of entries) this.errors.guard(() => this.folder.remove(name), "storage");
  }

  /**
   * @param {Entry} entry
   * @param {unknown} reason
   */
  drop(entry, reason) {
    this.remove([entry]);
    this.dropped++;
    this.errors.report(reason);
  }
}
