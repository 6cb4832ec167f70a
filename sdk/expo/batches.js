import { TaplineError, asTaplineError, isOutage, isRefusal } from "./errors.js";

/** @import { Entry } from "./queue.js" */

const MOST_EVENTS = 100;
const MOST_BYTES = 256 * 1024;
// After so many events have failed alone, the fault is more likely the server's.
const MOST_FAILURES = 3;

/** Sends the queue's events. One that the server cannot take holds no other up. */
export class Batches {
  /** @type {WeakSet<Entry>} Those that failed alone. They go last, and alone. */
  suspects = new WeakSet();

  /** @param {import("./reporter.js").Reporter} reporter */
  constructor(reporter) {
    this.reporter = reporter;
    this.core = reporter.core;
  }

  async sendAll() {
    const events = this.core.queue.entries.filter(({ kind }) => kind !== "open");
    const suspects = events.filter((entry) => this.suspects.has(entry));
    const waiting = events.filter((entry) => !this.suspects.has(entry));
    /** @type {unknown[]} */
    const failures = [];
    while (waiting.length && this.reporter.registered) await this.send(this.takeBatch(waiting), failures);
    while (suspects.length && this.reporter.registered) await this.send(this.takeBatch(suspects, 1), failures);
    if (failures.length) throw failures[0];
  }

  /** @param {Entry[]} waiting */
  takeBatch(waiting, most = MOST_EVENTS) {
    const batch = [];
    for (let size = 0; waiting.length && batch.length < most && size < MOST_BYTES;) {
      const [entry] = waiting.splice(0, 1);
      const { report, bytes } = this.core.queue.read(entry);
      if (report) batch.push({ entry, event: this.onWire(report) });
      size += bytes;
    }
    return batch;
  }

  /** @param {Record<string, any>} report */
  onWire({ stamp, lastOpen, ...event }) {
    const { clock } = this.core.api;
    const open = lastOpen && {
      open_slug: lastOpen.slug,
      open_click_id: lastOpen.clickId,
      open_at: clock.iso(lastOpen.stamp),
    };
    return { ...event, ...open, client_timestamp: clock.iso(stamp) };
  }

  /**
   * A batch that may be at fault is halved until the faulty event is alone.
   * @param {{ entry: Entry, event: object }[]} batch
   * @param {unknown[]} failures
   * @returns {Promise<void>}
   */
  async send(batch, failures) {
    if (!batch.length) return;
    try {
      await this.post(batch);
    } catch (error) {
      if (isOutage(error)) throw error;
      if (batch.length > 1) {
        await this.send(batch.slice(0, batch.length >> 1), failures);
        return this.send(batch.slice(batch.length >> 1), failures);
      }
      if (isRefusal(error) || asTaplineError(error).status === 413) return this.core.queue.drop(batch[0].entry, error);
      this.suspects.add(batch[0].entry);
      if (failures.push(error) >= MOST_FAILURES) throw error;
    }
  }

  /** @param {{ entry: Entry, event: object }[]} batch */
  async post(batch) {
    const { queue } = this.core;
    const body = { ...this.reporter.sender(), events: batch.map(({ event }) => event) };
    const receipt = await this.reporter.call("events", body).catch((error) => {
      const { details } = asTaplineError(error);
      if (details.rejected?.length === batch.length) return details;
      throw error;
    });
    for (const { index, error } of receipt.rejected) {
      queue.drop(batch[index].entry, new TaplineError("event_rejected", `An event was refused: ${error}`));
    }
    queue.remove(batch.map(({ entry }) => entry));
    if (receipt.action === "reregister") this.reporter.install.recover();
  }
}
