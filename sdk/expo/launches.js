import { Linking } from "react-native";

import * as device from "./device.js";
import { SECOND, within } from "./time.js";
import { screenOf } from "./urls.js";

/** @import { Outcome } from "./links.js" */

/**
 * Opens each URL that the system brings, once. There can be many launches, since Android keeps an app's JavaScript when
 * it ends the activity. React Native then announces nothing, and the next link is another initial URL.
 */
export class Launches {
  /** @type {Map<string | null, Promise<Outcome>>} By initial URL. A router asks about it too, however late. */
  opened = new Map();
  /** @type {string | null} */
  initialUrl = null;
  /** @type {{ url: string, outcome: Promise<Outcome> } | undefined} It can be the next initial URL. */
  announced;

  /** @param {import("./core.js").Core} core */
  constructor(core) {
    this.core = core;
    /** The JavaScript that ran before has counted the initial URL. */
    this.reloaded = Boolean(core.errors.guard(device.wasReloaded));
    const announce = (/** @type {{ url: string }} */ { url }) => {
      this.announced = { url, outcome: core.links.open(url) };
    };
    this.subscriptions = [Linking.addEventListener("url", announce), core.errors.guard(() => device.onIntent(announce))];
  }

  /** Opens the initial URL, and gives it. Nothing waits long: on Android, React Native's promise can stay unsettled. */
  ask() {
    const asked = this.core.errors.attempt(async () => {
      const url = (await Linking.getInitialURL()) ?? null;
      if (url !== this.initialUrl) this.opened.delete(this.initialUrl);
      this.initialUrl = url;
      if (url) this.open(url);
      return url;
    });
    return within(2 * SECOND, asked);
  }

  /** @param {string} url An initial one. */
  open(url) {
    const outcome = this.opened.get(url) ?? this.follow(url);
    this.opened.set(url, outcome);
    return outcome;
  }

  /** @param {string} url */
  async follow(url) {
    const { links, inbox } = this.core;
    const outcome = await (this.announced?.url === url ? this.announced.outcome : links.open(url, this.reloaded));
    // Expo's development tools start the app with URLs of their own.
    if (outcome.foreign && screenOf(url) && !/^exp[s+:]/.test(url)) inbox.launchedElsewhere = true;
    return outcome;
  }

  /** The app has gone to the background, so the next URL is another tap. */
  leave() {
    this.announced = undefined;
    this.reloaded = false;
  }

  close() {
    for (const subscription of this.subscriptions) subscription?.remove();
  }
}
