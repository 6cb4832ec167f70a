package clicks

// The platforms. They are a click's device_type and the values of the dimension
// `device`. Only a click can be Desktop.
const (
	IOS           = "ios"
	Android       = "android"
	Desktop       = "desktop"
	OtherPlatform = "other"
)
