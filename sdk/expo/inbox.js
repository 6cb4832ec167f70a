/** @import { Link } from "./types.js" */

const NAVIGATOR_RETRY_MS = 100;

/**
 * Hands each link once to the app's listeners and once to its navigator. Whichever is not there yet gets the latest
 * link when it comes.
 */
export class Inbox {
  /** @type {Set<{ listener: (link: Link) => void }>} */
  subscriptions = new Set();
  /** @type {Link[]} */
  unheard = [];
  /** @type {Link | undefined} */
  unvisited;
  /** @type {((link: Link) => boolean) | undefined} False while it is not ready. */
  navigator;
  /** How many URLs an adapter is asking about. It navigates to their links itself. */
  asking = 0;
  /** The app was started to show some other screen, from which a deferred link must not take the user. */
  launchedElsewhere = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  retry;

  /**
   * @param {import("./state.js").State} state
   * @param {import("./errors.js").ErrorLog} errors
   */
  constructor(state, errors) {
    this.state = state;
    this.errors = errors;
  }

  /** @param {Link} link */
  put(link) {
    this.unheard = this.subscriptions.size ? [...this.unheard, link] : [link];
    this.unvisited = link.deferred && this.launchedElsewhere ? undefined : link;
    this.deliverSoon();
  }

  /** @param {(link: Link) => void} listener */
  subscribe(listener) {
    const subscription = { listener };
    this.subscriptions.add(subscription);
    this.deliverSoon();
    return () => void this.subscriptions.delete(subscription);
  }

  /** @param {(link: Link) => boolean} navigator Replaces the last, which a Fast Refresh leaves behind. */
  navigateWith(navigator) {
    this.navigator = navigator;
    this.deliverSoon();
    return () => {
      if (this.navigator === navigator) this.navigator = undefined;
    };
  }

  /** Takes the link that the navigator would get. */
  take() {
    const link = this.unvisited;
    this.unvisited = undefined;
    if (link) this.handedOver(link);
    return link;
  }

  /** Not at once, so that all listeners of one render get the link, and none that React has already removed. */
  deliverSoon() {
    Promise.resolve().then(() => this.deliver());
  }

  deliver() {
    while (this.subscriptions.size && this.unheard.length) {
      const [link] = this.unheard.splice(0, 1);
      this.handedOver(link);
      for (const { listener } of [...this.subscriptions]) this.errors.attempt(() => listener(link), "listener");
    }
    clearTimeout(this.retry);
    const { unvisited, navigator } = this;
    if (!unvisited || !navigator || this.asking) return;
    if (this.errors.guard(() => navigator(unvisited), "listener") === false) {
      this.retry = setTimeout(() => this.deliver(), NAVIGATOR_RETRY_MS);
    } else {
      this.take();
    }
  }

  /** @param {Link} link */
  handedOver(link) {
    if (link === this.state.saved.deferred) this.state.update({ deferred: undefined });
  }

  close() {
    this.subscriptions.clear();
    this.navigator = undefined;
    clearTimeout(this.retry);
  }
}
