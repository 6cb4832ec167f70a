package crowd

import (
	"fmt"
	"maps"
	"strconv"
	"time"
)

const (
	sdkName = "flutter_dectog/1.0.0"
	// What Play says when no link led to it.
	organicReferrer = "utm_source=google-play&utm_medium=organic"
)

// carried is what a person's last visit to the store left on the phone.
type carried struct {
	at                  time.Time
	referrer, clipboard string
}

// launchReport is the body that DecTog's Flutter SDK sends at a first launch.
func launchReport(s step, c carried, now time.Time) map[string]any {
	p := s.person
	stamp := now.UTC().Format("2006-01-02T15:04:05.000Z")
	downloaded := now.Add(-quickestLaunch / 2).UnixMilli()
	report := map[string]any{
		"app_platform": "flutter", "app_version": "2.4.0", "app_build_number": "240", "package_name": "com.orchard.app",
		"os": p.platform, "os_version": p.version, "language": p.underscored(),
		"timezone": fmt.Sprintf("%d:00:00.000000", p.UTCOffsetMin/60), "utc_offset_min": p.UTCOffsetMin,
		"device_id": p.id, "device_model": p.Name, "device_manufacturer": p.Maker, "device_kind": "phone",
		"screen_width": strconv.Itoa(p.Width), "screen_height": strconv.Itoa(p.Height),
		"screen_density": fmt.Sprintf("%.3f", p.Density), "is_physical_device": true, "connectivity_type": "wifi",
		"dark_mode": p.darkMode, "high_contrast": p.highContrast, "reduce_motion": p.reduceMotion,
		"install_time": downloaded, "update_time": downloaded, "first_install_ts": downloaded, "install_state": "install",
		"install_attempt_id": "attempt-" + p.id, "attempt": 1, "created_at_client": stamp, "sent_at_client": stamp,
		"metadata": map[string]any{
			"flutter_plugin_version": "1.0.0", "dart_version": "3.9.2", "platform": p.platform, "is_mobile": true,
			"api_version": "v1", "logged_via": "flutter_sdk_auto", "timestamp": stamp,
		},
	}
	if s.from.isCellular() {
		report["connectivity_type"] = "cellular"
	}
	if p.platform == Android {
		maps.Copy(report, androidFields(p, c, now))
		return report
	}
	maps.Copy(report, map[string]any{
		"cpu_type": "arm64", "text_size": p.textSize, "installer_package": "com.apple", "referrer_status": "not_android",
	})
	if c.clipboard != "" && p.allowsPaste {
		report["clipboard_url"] = c.clipboard
	}
	return report
}

func androidFields(p *person, c carried, now time.Time) map[string]any {
	fields := map[string]any{
		"cpu_type": "arm64-v8a", "os_build": androidReleases[p.version].build, "web_user_agent": p.webViewAgent(),
		"installer_package": "com.android.vending", "referrer_attempts": 1, "referrer_wait_ms": 120,
		"install_referrer": organicReferrer, "referrer_status": "organic", "referrer_store": "google_play",
	}
	// A referrer is lost when the person leaves the store's page and finds the app again, so Play calls it organic.
	if c.referrer == "" || p.losesReferrer {
		return fields
	}
	began := c.at.Add(min(10*time.Second, now.Sub(c.at)/2))
	maps.Copy(fields, map[string]any{
		"install_referrer": c.referrer, "referrer_status": "ok", "install_version": "2.4.0", "google_play_instant": false,
		"referrer_click_ts": c.at.UnixMilli(), "referrer_click_server_ts": c.at.UnixMilli(),
		"install_begin_ts": began.UnixMilli(), "install_begin_server_ts": began.UnixMilli(),
	})
	return fields
}
