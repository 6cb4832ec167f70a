package apitest

// Signed is the body that gives an app a certificate, without which assetlinks.json leaves it out.
const Signed = `{"android_sha256_fingerprints":["` + Fingerprint + `"]}`

// Fingerprint is that of Signed.
const Fingerprint = "AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB:AB"

// App is the body of an app that is in both stores.
const App = `{"name":"Orchard","ios_bundle_id":"com.orchard.app","ios_team_id":"ABCDE12345","android_package":"com.orchard.app",
	"ios_store_url":"https://apps.apple.com/app/id123456789",
	"android_store_url":"https://play.google.com/store/apps/details?id=com.orchard.app"}`
