/**
 * @typedef {object} Extras
 * @property {(link: Link) => string | null | undefined} [path] Chooses a link's path, in place of its deep link.
 * @property {{ isReady(): boolean }} [navigationRef] Holds a late link until your navigator has mounted.
 */
/**
 * Makes the `linking` of a `NavigationContainer` from yours. Your links become their screens, deferred ones too, and
 * other URLs pass as they are. Call it once, outside any component.
 * @template {{}} ParamList
 * @param {import("./types.js").Tapline} tapline
 * @param {Partial<import("@react-navigation/native").LinkingOptions<ParamList>> & Extras} [options]
 * @returns {import("@react-navigation/native").LinkingOptions<ParamList>}
 */
export function createLinking<ParamList extends {}>(tapline: import("./types.js").Tapline, { path: choosePath, navigationRef, ...linking }?: Partial<import("@react-navigation/native").LinkingOptions<ParamList>> & Extras): import("@react-navigation/native").LinkingOptions<ParamList>;
export type Extras = {
    /**
     * Chooses a link's path, in place of its deep link.
     */
    path?: ((link: Link) => string | null | undefined) | undefined;
    /**
     * Holds a late link until your navigator has mounted.
     */
    navigationRef?: {
        isReady(): boolean;
    } | undefined;
};
export type Link = import("./types.js").Link;
