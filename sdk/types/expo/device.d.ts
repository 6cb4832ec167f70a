export function newId(): string;
/** Expo Go's package, times and referrer are not the app's. */
export function inExpoGo(): boolean;
export function packageName(): string;
/** Whether expo-updates has started the JavaScript again, in an app that was running. */
export function wasReloaded(): boolean;
/**
 * Only expo-linking tells of a new activity whose URL is the same as the last one's.
 * @param {(event: { url: string }) => void} listener
 * @returns {{ remove(): void } | undefined}
 */
export function onIntent(listener: (event: {
    url: string;
}) => void): {
    remove(): void;
} | undefined;
/** What a link's rules ask about. */
export function audience(): {
    os: "ios" | "android" | "windows" | "macos" | "web";
    device_model: string | null;
    language: string;
};
export function versions(): {
    os: "ios" | "android" | "windows" | "macos" | "web";
    os_version: string | null;
    app_version: string | null;
};
/** @param {boolean} fingerprints Whether the app's owner allows them. */
export function describe(fingerprints: boolean): {
    app_platform: string;
    app_build_number: string | null;
    package_name: string | null;
    os_build: string | null;
    device_manufacturer: string | null;
    device_kind: string | undefined;
    cpu_type: string | undefined;
    is_physical_device: boolean;
    screen_width?: string | undefined;
    screen_height?: string | undefined;
    screen_density?: string | undefined;
    timezone?: string | undefined;
    utc_offset_min?: number | undefined;
    os: "ios" | "android" | "windows" | "macos" | "web";
    os_version: string | null;
    app_version: string | null;
    device_model: string | null;
    language: string;
};
/** When the app was first installed here, and when the present build was, as far as the system says. */
export function installTimes(): Promise<{
    installed: number;
    updated: number | undefined;
}>;
/** Whether the app ran here before it had the SDK. It is asked once, when the SDK first runs. */
export function ranBefore(): Promise<boolean>;
/**
 * What the device remembers by itself, and no backup carries to another.
 * @returns {Promise<{ deviceId?: string, anchor?: string }>}
 */
export function recall(): Promise<{
    deviceId?: string;
    anchor?: string;
}>;
/**
 * The keychain outlives the app, which the identifier for vendors does not.
 * @param {string} deviceId
 */
export function remember(deviceId: string): Promise<void>;
export function forget(): Promise<void>;
