/**
 * Asks a mail service where its URL leads, and stops before any other host. Following the last redirect would count a
 * second tap and end at the store. React Native's own fetch always follows, so this takes Expo's.
 * @param {string} url
 * @param {string[]} wrapperHosts
 */
export function unwrap(url: string, wrapperHosts: string[]): Promise<string>;
