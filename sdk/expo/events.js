import { newId } from "./device.js";
import { TaplineError } from "./errors.js";
import { encode } from "./folder.js";
import { SECOND } from "./time.js";

// Events that come close together share a request, since a device may make 60 in a minute.
const GATHERING = 2 * SECOND;
const MOST_METADATA = 64 * 1024;

/** Puts what the app reports in the queue, in the API's words. */
export class Events {
  /** @param {import("./core.js").Core} core */
  constructor(core) {
    this.core = core;
  }

  /**
   * @param {string | number} id
   * @param {import("./types.js").Profile} [profile]
   */
  identify(id, profile) {
    const { state } = this.core;
    const customerId = text(Number.isFinite(id) ? String(id) : id, "A customer's id");
    const { name, email, phone } = profile ?? {};
    const event = { type: "identify", customer_id: customerId, name, email, phone };
    const identified = JSON.stringify(event);
    if (state.consent === "denied" || identified === state.saved.identified) return;
    if (state.saved.customerId !== customerId) this.signOut();
    this.add("vital", event);
    state.update({ customerId, identified });
  }

  signOut() {
    const { state } = this.core;
    if (!state.saved.customerId && !state.unreadable) return;
    state.update({ customerId: undefined, identified: undefined });
    this.core.sessionId = newId(); // a session belongs to one customer
  }

  /**
   * @param {"custom" | "lead"} type
   * @param {string} name
   * @param {unknown} metadata
   */
  named(type, name, metadata) {
    const event = { type, event_name: text(name, "An event's name"), metadata: this.bounded(metadata) };
    this.add(type === "lead" ? "vital" : "custom", event);
  }

  /** @param {string} name */
  screen(name) {
    this.add("screen", { type: "screen_view", event_name: text(name, "A screen's name") });
  }

  /** @param {import("./types.js").Purchase} purchase */
  purchase(purchase) {
    const revenue = amount(purchase?.revenue);
    if (revenue === undefined && !purchase?.appStoreJws && purchase?.transactionType !== "cancel") {
      throw new TaplineError("invalid_argument", "A purchase needs a revenue, as a number of 0 or more");
    }
    this.add("vital", {
      type: "conversion",
      event_name: purchase.name ?? "purchase",
      revenue,
      currency: purchase.currency,
      transaction_id: purchase.transactionId?.toString(),
      original_transaction_id: purchase.originalTransactionId?.toString(),
      transaction_type: purchase.transactionType,
      product_id: purchase.productId,
      quantity: purchase.quantity,
      store: purchase.store,
      purchase_type: purchase.purchaseType,
      app_store_jws: purchase.appStoreJws,
      metadata: this.bounded(purchase.metadata),
    });
  }

  /**
   * Faulty metadata does not lose its event.
   * @param {unknown} metadata
   */
  bounded(metadata) {
    return this.core.errors.guard(() => {
      const bytes = metadata === undefined ? 0 : encode(metadata).replace(/\\u..../g, "...").length;
      if (bytes > MOST_METADATA) throw new Error("An event's metadata may be at most 64 KiB, and was left out");
      return metadata;
    }, "invalid_argument");
  }

  /**
   * @param {import("./queue.js").Kind} kind
   * @param {object} event
   */
  add(kind, event) {
    const { state, queue, api, sessionId, reporter } = this.core;
    if (state.consent === "denied") return;
    const { customerId, lastOpen } = state.saved;
    const context = { customer_id: customerId, client_event_id: newId(), session_id: sessionId };
    queue.add(kind, { ...context, ...event, stamp: api.clock.stamp(), lastOpen });
    reporter?.wake(kind === "vital" ? 0 : GATHERING);
  }
}

/**
 * @param {unknown} value
 * @param {string} what
 */
function text(value, what) {
  if (typeof value === "string" && value.trim()) return value.trim();
  throw new TaplineError("invalid_argument", `${what} must be text that is not empty`);
}

/**
 * Some billing libraries give a price as text.
 * @param {unknown} value
 */
function amount(value) {
  const number = typeof value === "string" && value.trim() ? Number(value) : value;
  return typeof number === "number" && number >= 0 && number < Infinity ? number : undefined;
}
