/**
 * @param {unknown} options
 * @returns {{ origins: Origin[], unverifiable: string[], scheme: string | undefined }}
 */
export function readOptions(options: unknown): {
    origins: Origin[];
    unverifiable: string[];
    scheme: string | undefined;
};
export type PluginOptions = {
    /**
     * What the account's links begin with: a link's URL without its slug, such as
     * `https://go.example.com` or `https://links.example.com/r/acme`.
     */
    links: string | string[];
    /**
     * The app's own URL scheme, to add to those that it has.
     */
    scheme?: string | undefined;
};
export type Origin = {
    host: string;
    /**
     * `/r/<username>/` on a host that accounts share, and otherwise `/`.
     */
    pathPrefix: string;
};
