package neighbours

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
	"time"

	"tapline/e2e/harness"
	"tapline/storage/jobruns"
)

const (
	million     = 1_000_000
	manyLinks   = 200_000
	longLinks   = 1500
	smallObject = `{"level":7}`
)

var loads = []load{
	{name: "Nothing"},
	{name: "EventsThenAClaim", run: eventsThenAClaim, left: `SELECT count(*) FROM events WHERE matched_link_seq IS NULL`},
	{name: "DevicesFlushing", run: func(s *site) {
		s.flood(scaled(600), 64, func(i int) call {
			return s.eventsCall(fmt.Sprintf(`"device_id":"device-%d"`, i), i, smallObject).at(noisyAddress(i))
		})
	}},
	{
		name: "InstallsOfOneDevice",
		prepare: func(s *site) {
			s.flood(scaled(55), 4, func(i int) call { return s.eventsCall(`"device_id":"shared"`, i, smallObject) })
		},
		run: func(s *site) { s.flood(20, 1, func(i int) call { return installCall(s.noisy.SDKKey, "shared", i) }) },
	},
	{
		name:    "ErasingAnUnknownID",
		prepare: func(s *site) { s.restart(eventsOf(`printf('device-%07d', i / 50)`, scaled(million))) },
		run: func(s *site) {
			s.asOwner(http.MethodDelete, "devices/unknown", "")
			s.asOwner(http.MethodDelete, "customers/unknown", "")
		},
	},
	{
		name: "ErasingABusyDevice", prepare: plantBusyDevice, left: `SELECT count(*) FROM events WHERE device_id = 'busy'`,
		run: func(s *site) { s.asOwner(http.MethodDelete, "devices/busy", "") },
	},
	{
		name: "ChangingTheCurrency", left: `SELECT count(*) FROM link_daily WHERE revenue = 1000000`,
		prepare: func(s *site) {
			s.restart(linksWith("permanent", "label", "NULL", scaled(500)) + frozenRevenue(400))
		},
		run: func(s *site) { s.asOwner(http.MethodPut, "settings/currency", `{"currency":"USD"}`) },
	},
	{
		name: "DeletingExpiredLinks", left: `SELECT count(*) FROM links WHERE kind = 'temporary' AND deleted_at IS NULL`,
		prepare: func(s *site) {
			s.restart(linksWith("temporary", "expires_at", fmt.Sprint(time.Now().Add(-time.Minute).UnixMilli()), scaled(manyLinks)))
		},
		run: func(s *site) { s.inDashboard("delete-expired-links") },
	},
	{
		name: "DeletingAnApp", left: `SELECT count(*) FROM links WHERE app_id IS NOT NULL AND user_id = ` + noisyID,
		prepare: func(s *site) { s.restart(linksWith("permanent", "app_id", "'"+s.noisyApp+"'", scaled(manyLinks))) },
		run:     func(s *site) { s.inDashboard("apps/" + s.noisyApp + "/delete") },
	},
	{name: "UnfinishedPosts", run: func(s *site) {
		const size = 8 << 20
		s.hold(scaled(150), fmt.Sprintf("POST /api/v1/web-events HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", size, strings.Repeat(" ", size-1)))
	}},
	{name: "UnfinishedPostsOfNoLength", run: func(s *site) {
		const size = 1 << 20
		s.hold(scaled(1200), fmt.Sprintf("POST /api/v1/web-events HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%s", size, strings.Repeat(" ", size)))
	}},
	{name: "SlowHeaders", run: func(s *site) {
		s.hold(scaled(5000), "GET "+noisyLink+" HTTP/1.1\r\nHost: localhost\r\nX-Padding: "+strings.Repeat("a", 60_000))
	}},
	{
		name: "LinksWithLongURLs",
		prepare: func(s *site) { // planted, so that a stricter rule for new links hides nothing
			values := fmt.Sprintf(`%d, 'https://noisy.example/?%s'`, time.Now().Add(day).UnixMilli(), strings.Repeat("a&", 4000))
			s.restart(linksWith("temporary", "expires_at, target", values, scaled(longLinks)))
		},
		run: func(s *site) {
			s.flood(scaled(longLinks), 4, func(i int) call { return call{path: fmt.Sprint("/r/noisy/planted-", i)} })
		},
	},
	{name: "ExportingABusyDevice", prepare: plantBusyDevice, run: func(s *site) { s.asOwner(http.MethodGet, "devices/busy/export", "") }},
	{name: "LargeMetadata", run: func(s *site) {
		metadata := `{"text":"` + noise(60_000) + `"}`
		s.flood(scaled(30), 2, func(i int) call { return s.eventsCall(fmt.Sprintf(`"device_id":"device-%d"`, i), i, metadata) })
	}},
	{name: "LongUTMValues", run: func(s *site) {
		path := noisyLink + "?"
		for _, name := range []string{"source", "medium", "campaign", "term", "content"} {
			path += "utm_" + name + "=" + noise(2048) + "&"
		}
		s.flood(scaled(10_000), 8, func(int) call { return call{path: path} })
	}},
	{name: "OneAddressPastItsLimit", run: oneAddressPastItsLimit},
	{name: "ManyApps", run: manyApps},
	{name: "ServerErrors", prepare: plantUnreadableApp, run: func(s *site) {
		for range 30 {
			if status := s.send(call{path: "apps", key: s.noisy.APIKey}); status != http.StatusInternalServerError {
				s.b.Fatalf("an app that cannot be read gave %d", status)
			}
			s.tally(false)
			time.Sleep(100 * time.Millisecond)
		}
	}},
	{name: "SweepWithoutRawAddresses", env: []string{"STORE_RAW_IP=0"}, run: sweep, prepare: func(s *site) {
		s.restart(clickHistory(scaled(million)))
		sweep(s) // the first may have addresses to look for
	}},
}

func (s *site) asOwner(method, path, body string) {
	s.do(call{method: method, path: path, key: s.noisy.APIKey, body: body})
}

func (s *site) inDashboard(path string) {
	s.do(call{method: http.MethodPost, path: "/dashboard/noisy/" + path, cookie: s.session()})
}

// noise is text that does not compress away.
func noise(length int) string {
	var text strings.Builder
	for text.Len() < length {
		text.WriteString(rand.Text())
	}
	return text.String()[:length]
}

func plantBusyDevice(s *site) { s.restart(eventsOf(`'busy'`, scaled(million))) }

func plantUnreadableApp(s *site) {
	s.restart(clickHistory(scaled(million)) + `UPDATE apps SET fraud_block_rules = '{' WHERE user_id = ` + noisyID)
}

func sweep(s *site) {
	s.tally(harness.Run[jobruns.Run](s.Node, "jobs", "run", "sweep").Status == jobruns.Succeeded)
}

func eventsThenAClaim(s *site) {
	sdk := s.Client(s.noisy.SDKKey).With("X-Forwarded-For", noisyAddress(1))
	referrer := s.Phone().With("X-Forwarded-For", noisyAddress(2)).Get(noisyLink).Referrer()
	install := sdk.Post("app-installs", `{"device_id":"claimer","os":"android"}`).Has("matched", false).Field("install_id")
	s.flood(scaled(1000), 4, func(i int) call {
		return s.eventsCall(fmt.Sprintf(`"install_id":%q`, install), i, smallObject).at(noisyAddress(i))
	})
	s.drain()
	body := fmt.Sprintf(`{"claim_source":"late_referrer","install_referrer":%q}`, referrer)
	s.do(call{method: http.MethodPost, path: "app-installs/" + install + "/claim", key: s.noisy.SDKKey, body: body})
}

// oneAddressPastItsLimit also counts the refusals of the same account's phones and owner.
func oneAddressPastItsLimit(s *site) {
	own := harness.Steadily(s.b, 10, func(i int64) bool {
		phone := installCall(s.noisy.SDKKey, fmt.Sprint("phone-", i), int(i)).at(noisyAddress(1 + int(i)))
		return s.send(phone) == http.StatusOK && s.send(call{path: "account", key: s.noisy.APIKey, from: phone.from}) == http.StatusOK
	})
	s.flood(scaled(130_000), 8, func(int) call { return call{path: "sdk-config", key: s.noisy.SDKKey} }) // past the account's limit, even across two minutes
	s.figures["own-refused"] = float64(own().Failed)
}

func manyApps(s *site) {
	s.flood(scaled(1700), 4, func(i int) call {
		body := fmt.Sprintf(`{"name":"App %d","ios_bundle_id":"com.noisy.app%[1]d","ios_team_id":"ABCDE12345"}`, i)
		return call{method: http.MethodPost, path: "apps", key: s.noisy.APIKey, from: noisyAddress(i), body: body}
	})
	s.figures["apple-file-KB"] = float64(len(s.Client("").Get("/.well-known/apple-app-site-association").Want(http.StatusOK).Body)) / 1024
}
