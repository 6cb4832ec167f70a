/**
 * "pending" keeps reports on the device until the user decides. "denied" keeps and reports nothing.
 * @typedef {"granted" | "pending" | "denied"} Consent
 */

/**
 * Whether the user's data may go to your data destinations. An answer that is left out stays as it was.
 * @typedef {object} Sharing
 * @property {boolean} [ads] To ad networks. On iOS, true also says that the user has allowed tracking.
 * @property {boolean} [analytics] To analytics services.
 */

/**
 * @typedef {object} Options
 * @property {string} url Your Tapline's address, such as https://links.example.com.
 * @property {string} key An SDK key.
 * @property {Consent} [consent] What holds until `setConsent` is first called. "granted" by default.
 * @property {"auto" | "manual"} [paste] "manual" never shows iOS's paste prompt unless you call `claimPaste()`.
 * @property {string[]} [linkHosts] Hosts of your links, to recognise before the server has named them.
 * @property {string[]} [wrapperHosts] Your mail service's click-tracking hosts, whose redirects are followed.
 * @property {boolean | (() => boolean | Promise<boolean>)} [existingUser] Whether the app ran here before it had
 *   the SDK. By default the SDK judges by the times of the install and the last update.
 * @property {(error: import("./errors.js").TaplineError) => void} [onError] Told of whatever fails. No call throws.
 */

/**
 * A link that the app should act on.
 * @typedef {object} Link
 * @property {string} slug
 * @property {string | null} deepLink The screen to open, such as "offers/spring?size=42".
 * @property {Record<string, unknown>} metadata The link's own, under its rules.
 * @property {Record<string, string>} params The URL's own parameters. Anyone can write these.
 * @property {string | null} url
 * @property {string | null} target The link's destination on the web.
 * @property {string | null} campaign
 * @property {string | null} referrerCustomerId Who shared the link that brought the install.
 * @property {boolean} deferred It was tapped before the app was installed.
 * @property {"guaranteed" | "high" | "medium"} confidence Less than guaranteed if it was matched by fingerprint.
 * @property {boolean} offline The server was out of reach, so this holds only what the URL says.
 */

/**
 * Where this install came from.
 * @typedef {object} Attribution
 * @property {string} installId
 * @property {boolean} matched A link has the credit.
 * @property {"referrer" | "clipboard" | "fingerprint" | null} matchSource
 * @property {boolean} isReinstall
 * @property {boolean} isUpdate The app was here before it had the SDK.
 * @property {Link | null} link An organic install can have one too.
 */

/**
 * @typedef {object} Profile
 * @property {string} [name]
 * @property {string} [email]
 * @property {string} [phone]
 */

/**
 * @typedef {object} Purchase
 * @property {number} [revenue] Positive, also for a refund. Needed unless there is an `appStoreJws`, or it is a cancel.
 * @property {string} [currency] The account's by default.
 * @property {string} [transactionId] The store's transaction or order id. A transaction counts once.
 * @property {string} [originalTransactionId] A subscription's first transaction, or Play's purchase token.
 * @property {"purchase" | "refund" | "cancel"} [transactionType]
 * @property {string} [productId]
 * @property {number} [quantity]
 * @property {"app_store" | "play"} [store]
 * @property {"one_time" | "subscription"} [purchaseType]
 * @property {string} [appStoreJws] StoreKit 2's signed transaction, which the server verifies.
 * @property {string} [name] The event's name in reports.
 * @property {object} [metadata]
 */

/**
 * @typedef {object} Share
 * @property {string} [deepLink] The screen to open, such as "product/42".
 * @property {string} [campaign]
 * @property {string} [label]
 * @property {Record<string, string | number | boolean>} [params] Reach the other app as `link.params`.
 */

/**
 * @typedef {object} Diagnostics
 * @property {boolean} ok There are no problems.
 * @property {string[]} problems What is wrong with the set-up, in sentences.
 * @property {string} sdk
 * @property {string} platform
 * @property {Consent} consent
 * @property {boolean | null} reachable Whether the server answered just now. Null if it was not asked.
 * @property {string | null} account
 * @property {string[]} linkHosts
 * @property {string | null} deviceId
 * @property {string | null} installId
 * @property {string | null} customerId
 * @property {Attribution | null} attribution
 * @property {string | null} referrerStatus What Play answered.
 * @property {number} queued Events and opens that wait to be sent.
 * @property {number} dropped Those that a full queue or the server refused, since the app started.
 * @property {number} clockSkewMs The server's time less the device's.
 * @property {{ code: string, message: string, at: string }[]} errors The last 20.
 */

/**
 * @typedef {object} Tapline
 * @property {(listener: (link: Link) => void) => () => void} onLink Hears each link once. One that came while nobody
 *   listened waits for the first listener. Returns a function that unsubscribes.
 * @property {(url: string) => Promise<Link | null>} handleUrl Opens a URL that the system did not bring, such as one
 *   from a push message or a QR code. Null if it is no live link of yours, or cannot be looked up yet.
 * @property {() => Promise<Attribution | null>} getAttribution Null while the install cannot be registered.
 * @property {(text?: string) => Promise<Link | null>} claimPaste Takes what a paste button gave. With no text it
 *   reads the pasteboard, and iOS asks the user.
 * @property {(customerId: string | number, profile?: Profile) => void} identify
 * @property {() => void} signOut Later events name no customer.
 * @property {(name: string, metadata?: object) => void} track
 * @property {(name: string, metadata?: object) => void} lead
 * @property {(name: string) => void} screen
 * @property {(purchase: Purchase) => void} purchase
 * @property {(consent: Consent) => void} setConsent Remembered across launches.
 * @property {(answers: Sharing) => void} setSharing Is kept until the server has it.
 * @property {(share?: Share) => Promise<string | null>} shareLink A URL that does not expire.
 * @property {(share?: Omit<Share, "params">) => Promise<string | null>} referralLink The same, for which the
 *   identified customer gets the credit.
 * @property {() => Promise<boolean>} flush Sends now. True if nothing is left to send.
 * @property {() => Promise<Diagnostics>} diagnostics
 * @property {() => void} close Stops this client. What is queued stays for the next.
 */

export {};
