package attribution

import (
	"slices"

	"tapline/storage/links"
)

// fingerprintIsOff follows the installed app. If that cannot be told, it is off where every app has it off.
func (f *Facts) fingerprintIsOff() bool {
	if own := f.OwnApp(); own != nil {
		return !own.ProbabilisticMatch
	}
	return len(f.Apps) > 0 && !slices.ContainsFunc(f.Apps, func(app links.App) bool { return app.ProbabilisticMatch })
}

// ForgetUnusedSettings drops an install's screen and device settings where the
// fingerprint, which is their only use, is off.
func (f *Facts) ForgetUnusedSettings() {
	if i := &f.Install; f.fingerprintIsOff() {
		i.ScreenWidth, i.ScreenHeight, i.ScreenDensity = "", "", ""
		i.TextSize, i.DarkMode, i.HighContrast, i.ReduceMotion, i.UTCOffsetMin = nil, nil, nil, nil, nil
	}
}
