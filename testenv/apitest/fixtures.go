package apitest

// App is the body of an app that is in both stores.
const App = `{"name":"Orchard","ios_bundle_id":"com.orchard.app","ios_team_id":"ABCDE12345","android_package":"com.orchard.app",
	"ios_store_url":"https://apps.apple.com/app/id123456789",
	"android_store_url":"https://play.google.com/store/apps/details?id=com.orchard.app"}`
