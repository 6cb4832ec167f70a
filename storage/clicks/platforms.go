package clicks

// The platforms. They are a click's device_type and the values of the dimension
// `device`. Only a click can be Desktop.
const (
	IOS           = "ios"
	Android       = "android"
	Desktop       = "desktop"
	OtherPlatform = "other"
)

// DeviceTypes are the platforms that a click can have.
var DeviceTypes = []string{IOS, Android, Desktop, OtherPlatform}

// Buttons are those of a link page: to either store, to the app and to the web.
var Buttons = []string{"cta_ios", "cta_android", "cta_open", "cta_web"}
