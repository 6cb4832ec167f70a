import { getInstallReferrerAsync } from "expo-application";
import * as Clipboard from "expo-clipboard";
import { AppState, Platform } from "react-native";

import { inExpoGo } from "./device.js";

const REFERRER_LAUNCHES = 6;
const LONGEST_PASTE = 2048;

/** @returns {Promise<{ referrer?: string, referrerStatus: string }>} */
export async function readReferrer() {
  if (Platform.OS !== "android") return { referrerStatus: "not_android" };
  if (inExpoGo()) return { referrerStatus: "not_available" };
  try {
    const referrer = await getInstallReferrerAsync();
    if (!referrer || referrer === "null") return { referrerStatus: "organic" }; // Expo makes text of Play's null
    return { referrer, referrerStatus: referrer.includes("utm_medium=organic") ? "organic" : "ok" };
  } catch (error) {
    const lacking = /** @type {any} */ (error)?.code === "ERR_APPLICATION_INSTALL_REFERRER_UNAVAILABLE";
    return { referrerStatus: lacking ? "feature_not_supported" : "service_unavailable" };
  }
}

/** @param {import("./state.js").Saved} saved */
export function wantsReferrer({ referrerStatus = "timeout", referrerTries = 0 }) {
  return ["timeout", "service_unavailable"].includes(referrerStatus) && referrerTries < REFERRER_LAUNCHES;
}

/**
 * The SDK reads the pasteboard by itself once, for a new user, and only if a page of this app can have copied a link.
 * @param {import("./core.js").Core} core
 * @param {import("./config.js").Settings} settings
 */
export function wantsPaste({ options, state }, settings) {
  const { pasteRead, existingUser, routed, paste } = state.saved;
  const copies = settings.read_clipboard_on_install ?? Platform.OS === "ios";
  return copies && options.paste !== "manual" && !pasteRead && !existingUser && !routed && !paste;
}

/** An app in the background cannot read the pasteboard, and iOS can start one there. */
export async function untilInFront() {
  if (AppState.currentState !== "background") return;
  await new Promise((resolve) => {
    const subscription = AppState.addEventListener("change", (status) => {
      if (status === "active") resolve(subscription.remove());
    });
  });
}

/** Asking whether there is a URL shows no prompt, so a user who copied anything else sees none. */
export async function readCopiedUrl() {
  if (Platform.OS === "ios" && !(await Clipboard.hasUrlAsync())) return "";
  return readPasteboard();
}

export async function readPasteboard() {
  return ((await Clipboard.getStringAsync()) ?? "").trim();
}

/** @param {import("./urls.js").OwnUrl | undefined} own */
export function provesTap(own) {
  return own?.clickId !== undefined && own.url.length <= LONGEST_PASTE;
}
