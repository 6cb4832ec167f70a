package installs

import (
	"cmp"

	"tapline/storage"
)

const googlePlay, testFlight, simulator storage.Text = "google_play", "testflight", "simulator"

// The names are AdTo's.
var storesByInstaller = map[storage.Text]storage.Text{
	"com.apple": "app_store", "com.apple.testflight": testFlight, "com.apple.simulator": simulator,
	"com.android.vending": googlePlay, "com.google.android.feedback": googlePlay,
	"com.huawei.appmarket": "huawei", "com.sec.android.app.samsungapps": "samsung", "com.amazon.venezia": "amazon",
	"com.xiaomi.mipicks": "xiaomi", "com.xiaomi.market": "xiaomi", "com.vivo.appstore": "vivo", "com.bbk.appstore": "vivo",
	"com.oppo.market": "oppo", "com.heytap.market": "oppo",
	"com.android.packageinstaller": "sideload", "com.google.android.packageinstaller": "sideload", "com.android.shell": "sideload",
}

// Store names what installed the app, or else gives its package.
func (l *Launch) Store() storage.Text {
	return cmp.Or(storesByInstaller[l.InstallerPackage], l.InstallerPackage)
}

// IsFromPlay reports whether Google Play installed the app.
func (l *Launch) IsFromPlay() bool { return storesByInstaller[l.InstallerPackage] == googlePlay }

// IsTestBuild reports whether the App Store charges nothing for a purchase in this copy of the app.
func (l *Launch) IsTestBuild() bool { return l.Store() == testFlight || l.Store() == simulator }
