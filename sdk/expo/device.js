import * as Expo from "expo";
import * as Application from "expo-application";
import * as Device from "expo-device";
import { Paths } from "expo-file-system";
import { getLocales } from "expo-localization";
import * as SecureStore from "expo-secure-store";
import { Dimensions, Platform } from "react-native";

import { DAY, HOUR, MINUTE } from "./time.js";

const KEYCHAIN_KEY = "tapline.device-id";

/** @type {number | undefined} */
let buildTime;

export function newId() {
  const random = () => Math.random().toString(36).slice(2);
  return Expo.uuid?.v4() ?? `${Date.now().toString(36)}-${random()}-${random()}`; // older Expos export no uuid
}

/** Expo Go's package, times and referrer are not the app's. */
export function inExpoGo() {
  return Boolean(Expo.isRunningInExpoGo?.());
}

export function packageName() {
  return Application.applicationId ?? "";
}

/** Whether expo-updates has started the JavaScript again, in an app that was running. */
export function wasReloaded() {
  return Expo.requireOptionalNativeModule?.("ExpoUpdates")?.initialContext?.restartCount > 0;
}

/**
 * Only expo-linking tells of a new activity whose URL is the same as the last one's.
 * @param {(event: { url: string }) => void} listener
 * @returns {{ remove(): void } | undefined}
 */
export function onIntent(listener) {
  if (Platform.OS !== "android") return undefined;
  return Expo.requireOptionalNativeModule?.("ExpoLinking")?.addListener("onURLReceived", listener);
}

/** What a link's rules ask about. */
export function audience() {
  return {
    os: Platform.OS,
    // Tapline knows Apple's codes, and Expo has no name for a model that is newer than itself.
    device_model: Device.modelId ?? Device.modelName,
    // The user's first language, as their browser sends it. Intl gives one that the app is translated to.
    language: getLocales()[0]?.languageTag,
  };
}

export function versions() {
  return { os: Platform.OS, os_version: Device.osVersion, app_version: Application.nativeApplicationVersion };
}

/** @param {boolean} fingerprints Whether the app's owner allows them. */
export function describe(fingerprints) {
  const { width, height, scale } = Dimensions.get("screen");
  const forFingerprint = {
    screen_width: String(Math.round(Math.min(width, height) * scale)),
    screen_height: String(Math.round(Math.max(width, height) * scale)),
    screen_density: String(scale),
    timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    utc_offset_min: -new Date().getTimezoneOffset(),
  };
  return {
    ...audience(),
    ...versions(),
    ...(fingerprints ? forFingerprint : {}),
    app_platform: "react-native",
    app_build_number: Application.nativeBuildVersion,
    package_name: Application.applicationId,
    os_build: Device.osBuildId,
    device_manufacturer: Device.manufacturer,
    device_kind: [undefined, "phone", "tablet", "desktop", "tv"][Device.deviceType ?? 0],
    cpu_type: Device.supportedCpuArchitectures?.[0],
    is_physical_device: Device.isDevice,
  };
}

/** When the app was first installed here, and when the present build was, as far as the system says. */
export async function installTimes() {
  const installed = (await Application.getInstallationTimeAsync()).getTime();
  if (Platform.OS === "android") return { installed, updated: (await Application.getLastUpdateTimeAsync()).getTime() };
  // On iOS the first is the date of Documents, which updates keep.
  buildTime ??= readBuildTime();
  return { installed, updated: buildTime > Math.max(installed - HOUR, 0) ? buildTime : undefined };
}

/** Each build gets a new folder around its bundle. Expo measures every file in it, on the JavaScript thread. */
function readBuildTime() {
  try {
    return Paths.bundle.parentDirectory.info().creationTime ?? 0;
  } catch {
    return 0;
  }
}

/** Whether the app ran here before it had the SDK. It is asked once, when the SDK first runs. */
export async function ranBefore() {
  if (inExpoGo()) return false;
  const { installed, updated } = await installTimes();
  const age = Date.now() - installed;
  const updates = Expo.requireOptionalNativeModule?.("ExpoUpdates");
  if (updates?.isEnabled && updates.isEmbeddedLaunch === false && age > HOUR) return true;
  if (updated === undefined) return age > DAY;
  return updated - installed > (Platform.OS === "android" ? MINUTE : HOUR);
}

/**
 * What the device remembers by itself, and no backup carries to another.
 * @returns {Promise<{ deviceId?: string, anchor?: string }>}
 */
export async function recall() {
  if (Platform.OS === "android") {
    // A reinstall keeps the id, and gets the app's files back from Google's backup. Only the time tells it.
    const deviceId = Application.getAndroidId();
    return { deviceId, anchor: `${deviceId}/${(await installTimes()).installed}` };
  }
  const deviceId = (await SecureStore.getItemAsync(KEYCHAIN_KEY)) ?? undefined;
  return { deviceId, anchor: deviceId };
}

/**
 * The keychain outlives the app, which the identifier for vendors does not.
 * @param {string} deviceId
 */
export async function remember(deviceId) {
  if (Platform.OS !== "ios") return;
  const keychainAccessible = SecureStore.AFTER_FIRST_UNLOCK_THIS_DEVICE_ONLY;
  await SecureStore.setItemAsync(KEYCHAIN_KEY, deviceId, { keychainAccessible });
}

export async function forget() {
  if (Platform.OS === "ios") await SecureStore.deleteItemAsync(KEYCHAIN_KEY);
}
