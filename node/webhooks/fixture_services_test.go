package webhooks_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"

	"tapline/testenv"
	"tapline/testenv/apitest"
)

const (
	inUS, inSweden = "216.160.83.56", "89.160.20.112"
	token          = "made-up/Token+0123456789"
	slackPath      = "/services/T000/B000/madeUpSlackKey"
	password       = "a-password-for-google"
	everyAd        = "fbclid=IwAR_Case-1&ttclid=E.C.P.tik&gclid=Cj0KCQ-x"
)

var setups = map[string]object{
	"meta":       {"secret": token, "pixel_id": "123456"},
	"tiktok":     {"secret": token, "pixel_id": "CPIXEL"},
	"google_ads": {"secret": password},
	"posthog":    {"secret": token, "region": "eu"},
	"amplitude":  {"secret": token},
	"slack":      {"secret": "https://hooks.slack.com" + slackPath, "events": []string{"app.installed", "event.conversion", "event.lead"}},
}

// heard is one event that a stand-in took or refused, as its leaves by path.
type heard map[string]string

type answer struct {
	status int
	body   string
}

// services stands in for all five, and fails the test for a request that breaks a documented rule.
type services struct {
	orchard
	mu      sync.Mutex
	got     map[string][]heard
	arrived []time.Time // at Slack
	answers map[string]answer
}

func startServices(t *testing.T, settings ...string) *services {
	s := &services{got: map[string][]heard{}, answers: map[string]answer{}}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(server.Close)
	for _, kind := range strings.Fields("meta tiktok posthog amplitude slack") {
		settings = append(settings, strings.ToUpper(kind)+"_URL="+server.URL+"/"+kind)
	}
	s.orchard = start(t, append(settings, "GEO_DB="+testenv.Sample(t, "GeoLite2-City-Test.mmdb"))...)
	return s
}

func (s *services) serve(w http.ResponseWriter, r *http.Request) {
	text, _ := io.ReadAll(r.Body)
	var body object
	decoder := json.NewDecoder(strings.NewReader(string(text)))
	decoder.UseNumber()
	kind, path, _ := strings.Cut(r.URL.Path[1:], "/")
	demand := func(holds bool, rule string) {
		if !holds {
			s.t.Errorf("%s wants %s, and got %s %s", kind, rule, r.URL, text)
		}
	}
	demand(decoder.Decode(&body) == nil && r.Method == http.MethodPost && r.Header.Get("Content-Type") == "application/json", "JSON")
	events, success := s.check(kind, "/"+path, r.Header, body, demand)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.got[kind] = append(s.got[kind], events...); kind == "slack" {
		s.arrived = append(s.arrived, time.Now())
	}
	reply, isSet := s.answers[kind]
	if !isSet {
		reply = answer{200, success}
	}
	w.WriteHeader(reply.status)
	_, _ = io.WriteString(w, reply.body)
}

func matches(pattern, text string) bool {
	return regexp.MustCompile(`^(` + pattern + `)$`).MatchString(text)
}

func (s *services) check(kind, path string, header http.Header, body object, demand func(bool, string)) (events []heard, success string) {
	list := func(key string) []heard {
		items, _ := body[key].([]any)
		for _, item := range items {
			events = append(events, leaves(heard{}, "", item))
		}
		demand(len(events) > 0, "a list in "+key)
		return events
	}
	switch kind {
	case "meta":
		demand(path == "/123456/events" && body["access_token"] == token, "the dataset and the token")
		s.checkMeta(list("data")[0], demand)
		return events, `{"events_received":1}`
	case "tiktok":
		demand(path == "/event/track/" && header.Get("Access-Token") == token, "the token in a header")
		demand(body["event_source"] == "web" && body["event_source_id"] == "CPIXEL", "the pixel")
		e := list("data")[0]
		demand(e["event"] != "" && e["event_id"] != "" && matches(`\d{10}`, e["event_time"]), "a name, an id and seconds")
		demand(matches(`https?://.+`, e["page.url"]) && e["user.ttclid"]+e["user.external_id"] != "", "a page and a user")
		return events, `{"code":0,"message":"OK"}`
	case "posthog":
		demand(path == "/batch/" && body["api_key"] == token, "the key in the body")
		for _, e := range list("batch") {
			_, err := time.Parse(time.RFC3339, e["timestamp"])
			demand(e["event"] != "" && matches(`.{1,200}`, e["distinct_id"]) && err == nil, "a name, an id and an ISO time")
			demand(uuid.Validate(e["uuid"]) == nil, "a UUID")
		}
		return events, `{"status":"Ok"}`
	case "amplitude":
		demand(path == "/2/httpapi" && body["api_key"] == token, "the key in the body")
		e := list("events")[0]
		demand(e["event_type"] != "" && e["insert_id"] != "" && matches(`|\d{13}`, e["time"]), "a name, an id and milliseconds")
		demand(e["user_id"]+e["device_id"] != "", "a user or a device")
		demand(matches(`|.{5,}`, e["user_id"]) || leaves(heard{}, "", body)["options.min_id_length"] == "1", "ids of 5 characters")
		return events, `{"code":200,"events_ingested":1}`
	}
	e := leaves(heard{}, "", body)
	demand(path == slackPath && e["text"] != "" && !strings.ContainsAny(e["text"], "<>"), "escaped text at its own URL")
	return []heard{e}, "ok"
}

func (s *services) checkMeta(e heard, demand func(bool, string)) {
	var seconds int64
	_, _ = fmt.Sscan(e["event_time"], &seconds)
	age := s.Now().UTC().Sub(time.Unix(seconds, 0))
	demand(e["event_name"] != "" && e["event_id"] != "" && age >= 0 && age < 7*24*time.Hour, "a name, an id and a time in the last 7 days")
	demand(matches(`fb\.1\.\d{13}\.[\w-]+`, e["user_data.fbc"]) || matches(`[0-9a-f]{64}`, e["user_data.external_id"]), "a user")
	demand(e["event_name"] != "Purchase" || matches(`[\d.]+ [A-Z]{3}`, e["custom_data.value"]+" "+e["custom_data.currency"]), "a value")
	switch e["action_source"] {
	case "app":
		extinfo := strings.Split(e["app_data.extinfo"], "|")
		demand(len(extinfo) == 16 && matches(`a2|i2`, extinfo[0]) && extinfo[4] != "", "16 places of extinfo, with the system's version")
		demand(matches(`[01]{2}`, e["app_data.advertiser_tracking_enabled"]+e["app_data.application_tracking_enabled"]), "both switches")
	case "website":
		demand(e["event_source_url"] != "" && e["user_data.client_user_agent"] != "", "a website's URL and User-Agent")
	default:
		demand(e["action_source"] == "other", "an action_source")
	}
}

func leaves(into heard, path string, value any) heard {
	switch v := value.(type) {
	case object:
		for key, inner := range v {
			leaves(into, strings.TrimPrefix(path+"."+key, "."), inner)
		}
	case []any:
		var items []string
		for _, item := range v {
			items = append(items, fmt.Sprint(item))
		}
		into[path] = strings.Join(items, "|")
	default:
		into[path] = fmt.Sprint(v)
	}
	return into
}

func (s *services) answer(kind string, status int, body string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.answers[kind] = (answer{status, body}); status == 0 {
		delete(s.answers, kind)
	}
}

func (s *services) heard(kind string) []heard {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.got[kind])
}

// add returns the new destination's path.
func (s *services) add(kind string, more ...any) string {
	s.t.Helper()
	body := with(with(object{"kind": kind}, setups[kind]), pairs(more))
	return "destinations/" + s.Owner.Post("destinations", body).Want(201).Field("id")
}

func pairs(list []any) object {
	o := object{}
	for i := 0; i < len(list); i += 2 {
		o[list[i].(string)] = list[i+1]
	}
	return o
}

func with(base, more object) object {
	for key, value := range more {
		base[key] = value
	}
	return base
}

func (s *services) tap(from, query string) apitest.Response {
	return s.Visitor().With("User-Agent", apitest.Android).With("X-Forwarded-For", from).Get("/r/orchard/pears?" + query)
}

// install is an Android phone's first launch, after a tap with the query.
func (s *services) install(device, from, query string, more ...any) string {
	s.t.Helper()
	report := object{"device_id": device, "os": "android", "os_version": "15", "install_referrer": s.tap(from, query).Referrer()}
	return s.SDK.With("X-Forwarded-For", from).Post("app-installs", with(report, pairs(more))).Want(200).Field("install_id")
}

func (s *services) send(install string, events ...object) {
	s.t.Helper()
	s.Owner.Post("events", object{"install_id": install, "events": events}).Want(200)
}

func payment(kind, id string, amount float64, more ...any) object {
	event := object{"type": "conversion", "transaction_type": kind, "transaction_id": id, "revenue": amount, "currency": "EUR"}
	return with(event, pairs(more))
}

// drain waits until nothing is due.
func (s *services) drain() {
	s.t.Helper()
	apitest.Eventually(s.t, "an empty queue", func() bool {
		return s.Count(`SELECT count(*) FROM webhook_deliveries WHERE next_attempt_at <= ?`, s.Now()) == 0
	})
}

// want checks all that a service has heard, in any order, each event as the values at some paths.
func (s *services) want(kind, paths string, want ...string) {
	s.t.Helper()
	s.drain()
	var got []string
	for _, e := range s.heard(kind) {
		var values []string
		for path := range strings.FieldsSeq(paths) {
			values = append(values, e[path])
		}
		got = append(got, strings.TrimSpace(strings.Join(values, " ")))
	}
	s.same(kind, got, want)
}

func (s *services) same(what string, got, want []string) {
	s.t.Helper()
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		s.t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

// rows returns a file's lines after its header.
func (s *services) rows(path string) []string {
	s.t.Helper()
	s.drain()
	return strings.Split(strings.TrimSpace(s.Owner.Get(path).Want(200).Body), "\n")[2:]
}

// wantSkipped checks why a destination's log says that it was not told.
func (s *services) wantSkipped(path string, want ...string) {
	s.t.Helper()
	s.drain()
	var log struct {
		Data []struct {
			Why string `json:"skipped_because"`
		}
	}
	s.Owner.Get(path + "/deliveries").Want(200).Decode(&log)
	var got []string
	for _, d := range log.Data {
		if d.Why != "" {
			got = append(got, d.Why)
		}
	}
	s.same("skipped", got, want)
}

func (s *services) basic(password string) apitest.Client {
	return s.Visitor().With("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte("google:"+password)))
}
