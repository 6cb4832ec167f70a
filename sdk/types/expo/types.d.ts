/**
 * "pending" keeps reports on the device until the user decides. "denied" keeps and reports nothing.
 */
export type Consent = "granted" | "pending" | "denied";
/**
 * Whether the user's data may go to your data destinations. An answer that is left out stays as it was.
 */
export type Sharing = {
    /**
     * To ad networks. On iOS, true also says that the user has allowed tracking.
     */
    ads?: boolean | undefined;
    /**
     * To analytics services.
     */
    analytics?: boolean | undefined;
};
export type Options = {
    /**
     * Your Tapline's address, such as https://links.example.com.
     */
    url: string;
    /**
     * An SDK key.
     */
    key: string;
    /**
     * What holds until `setConsent` is first called. "granted" by default.
     */
    consent?: Consent | undefined;
    /**
     * "manual" never shows iOS's paste prompt unless you call `claimPaste()`.
     */
    paste?: "auto" | "manual" | undefined;
    /**
     * Hosts of your links, to recognise before the server has named them.
     */
    linkHosts?: string[] | undefined;
    /**
     * Your mail service's click-tracking hosts, whose redirects are followed.
     */
    wrapperHosts?: string[] | undefined;
    /**
     * Whether the app ran here before it had
     * the SDK. By default the SDK judges by the times of the install and the last update.
     */
    existingUser?: boolean | (() => boolean | Promise<boolean>) | undefined;
    /**
     * Told of whatever fails. No call throws.
     */
    onError?: ((error: import("./errors.js").TaplineError) => void) | undefined;
};
/**
 * A link that the app should act on.
 */
export type Link = {
    slug: string;
    /**
     * The screen to open, such as "offers/spring?size=42".
     */
    deepLink: string | null;
    /**
     * The link's own, under its rules.
     */
    metadata: Record<string, unknown>;
    /**
     * The URL's own parameters. Anyone can write these.
     */
    params: Record<string, string>;
    url: string | null;
    /**
     * The link's destination on the web.
     */
    target: string | null;
    campaign: string | null;
    /**
     * Who shared the link that brought the install.
     */
    referrerCustomerId: string | null;
    /**
     * It was tapped before the app was installed.
     */
    deferred: boolean;
    /**
     * Less than guaranteed if it was matched by fingerprint.
     */
    confidence: "guaranteed" | "high" | "medium";
    /**
     * The server was out of reach, so this holds only what the URL says.
     */
    offline: boolean;
};
/**
 * Where this install came from.
 */
export type Attribution = {
    installId: string;
    /**
     * A link has the credit.
     */
    matched: boolean;
    matchSource: "referrer" | "clipboard" | "fingerprint" | null;
    isReinstall: boolean;
    /**
     * The app was here before it had the SDK.
     */
    isUpdate: boolean;
    /**
     * An organic install can have one too.
     */
    link: Link | null;
};
export type Profile = {
    name?: string | undefined;
    email?: string | undefined;
    phone?: string | undefined;
};
export type Purchase = {
    /**
     * Positive, also for a refund. Needed unless there is an `appStoreJws`, or it is a cancel.
     */
    revenue?: number | undefined;
    /**
     * The account's by default.
     */
    currency?: string | undefined;
    /**
     * The store's transaction or order id. A transaction counts once.
     */
    transactionId?: string | undefined;
    /**
     * A subscription's first transaction, or Play's purchase token.
     */
    originalTransactionId?: string | undefined;
    transactionType?: "purchase" | "refund" | "cancel" | undefined;
    productId?: string | undefined;
    quantity?: number | undefined;
    store?: "app_store" | "play" | undefined;
    purchaseType?: "one_time" | "subscription" | undefined;
    /**
     * StoreKit 2's signed transaction, which the server verifies.
     */
    appStoreJws?: string | undefined;
    /**
     * The event's name in reports.
     */
    name?: string | undefined;
    metadata?: object | undefined;
};
export type Share = {
    /**
     * The screen to open, such as "product/42".
     */
    deepLink?: string | undefined;
    campaign?: string | undefined;
    label?: string | undefined;
    /**
     * Reach the other app as `link.params`.
     */
    params?: Record<string, string | number | boolean> | undefined;
};
export type Diagnostics = {
    /**
     * There are no problems.
     */
    ok: boolean;
    /**
     * What is wrong with the set-up, in sentences.
     */
    problems: string[];
    sdk: string;
    platform: string;
    consent: Consent;
    /**
     * Whether the server answered just now. Null if it was not asked.
     */
    reachable: boolean | null;
    account: string | null;
    linkHosts: string[];
    deviceId: string | null;
    installId: string | null;
    customerId: string | null;
    attribution: Attribution | null;
    /**
     * What Play answered.
     */
    referrerStatus: string | null;
    /**
     * Events and opens that wait to be sent.
     */
    queued: number;
    /**
     * Those that a full queue or the server refused, since the app started.
     */
    dropped: number;
    /**
     * The server's time less the device's.
     */
    clockSkewMs: number;
    /**
     * The last 20.
     */
    errors: {
        code: string;
        message: string;
        at: string;
    }[];
};
export type Tapline = {
    /**
     * Hears each link once. One that came while nobody
     * listened waits for the first listener. Returns a function that unsubscribes.
     */
    onLink: (listener: (link: Link) => void) => () => void;
    /**
     * Opens a URL that the system did not bring, such as one
     * from a push message or a QR code. Null if it is no live link of yours, or cannot be looked up yet.
     */
    handleUrl: (url: string) => Promise<Link | null>;
    /**
     * Null while the install cannot be registered.
     */
    getAttribution: () => Promise<Attribution | null>;
    /**
     * Takes what a paste button gave. With no text it
     * reads the pasteboard, and iOS asks the user.
     */
    claimPaste: (text?: string) => Promise<Link | null>;
    identify: (customerId: string | number, profile?: Profile) => void;
    /**
     * Later events name no customer.
     */
    signOut: () => void;
    track: (name: string, metadata?: object) => void;
    lead: (name: string, metadata?: object) => void;
    screen: (name: string) => void;
    purchase: (purchase: Purchase) => void;
    /**
     * Remembered across launches.
     */
    setConsent: (consent: Consent) => void;
    /**
     * Is kept until the server has it.
     */
    setSharing: (answers: Sharing) => void;
    /**
     * A URL that does not expire.
     */
    shareLink: (share?: Share) => Promise<string | null>;
    /**
     * The same, for which the
     * identified customer gets the credit.
     */
    referralLink: (share?: Omit<Share, "params">) => Promise<string | null>;
    /**
     * Sends now. True if nothing is left to send.
     */
    flush: () => Promise<boolean>;
    diagnostics: () => Promise<Diagnostics>;
    /**
     * Stops this client. What is queued stays for the next.
     */
    close: () => void;
};
