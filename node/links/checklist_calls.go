package links

import (
	"cmp"
	"slices"

	"tapline/node/decisions/branchsdk"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/sdkcalls"
)

// Caller is one version of one SDK, and what it has done.
type Caller struct {
	Name, Version    string
	Platforms, Kinds []string
	FirstAt, LastAt  storage.Time
}

var (
	// callNames are in the order in which an app makes its calls.
	callNames = []struct {
		kind sdkcalls.Kind
		name string
	}{
		{sdkcalls.Install, "first launches"}, {sdkcalls.Open, "opened links"}, {sdkcalls.Event, "events"},
		{sdkcalls.Identify, "identifies"}, {sdkcalls.Purchase, "purchases"}, {sdkcalls.Server, "server calls"},
	}
	platformNames = map[string]string{string(clicks.IOS): "iOS", string(clicks.Android): "Android"}
)

// callersOf keeps the order of calls, which is the most recent first.
func callersOf(calls []sdkcalls.Seen) (callers []Caller) {
	rest := slices.DeleteFunc(slices.Clone(calls), func(c sdkcalls.Seen) bool { return c.Kind.IsProblem() })
	for len(rest) > 0 {
		caller := Caller{Name: rest[0].SDKName, Version: rest[0].SDKVersion, FirstAt: rest[0].FirstAt, LastAt: rest[0].LastAt}
		same := func(c sdkcalls.Seen) bool { return c.SDKName == caller.Name && c.SDKVersion == caller.Version }
		kinds := map[sdkcalls.Kind]bool{}
		for _, call := range rest {
			if !same(call) {
				continue
			}
			kinds[call.Kind], caller.FirstAt = true, min(caller.FirstAt, call.FirstAt)
			if platform := platformNames[call.Platform]; platform != "" && !slices.Contains(caller.Platforms, platform) {
				caller.Platforms = append(caller.Platforms, platform)
			}
		}
		for _, call := range callNames {
			if kinds[call.kind] {
				caller.Kinds = append(caller.Kinds, call.name)
			}
		}
		slices.Sort(caller.Platforms)
		callers, rest = append(callers, caller), slices.DeleteFunc(rest, same)
	}
	return callers
}

// CallProblem is calls that went wrong, or may have.
type CallProblem struct {
	Title  string       `json:"title"`
	Route  string       `json:"route,omitempty"`
	Code   string       `json:"code,omitempty"`
	SDK    string       `json:"sdk,omitempty"` // with its version
	Next   string       `json:"next"`
	LastAt storage.Time `json:"last_at"`
}

var refusalAdvice = map[string]string{
	"revoked_api_key":      "The app holds a key that was revoked. Ship it with one that works.",
	"invalid_api_key":      "The key is not the one for this call. Use the one that this page shows.",
	"invalid_signature":    "The signature does not fit the body. A call needs none, so leave it out.",
	"insufficient_scope":   "The SDK key lacks a right that this call needs. See Settings, Keys.",
	"account_key_required": "An SDK key cannot make this call. Make it from a server.",
	"sdk_too_old":          "The operator's MIN_SDK_VERSION refuses this version. Update the SDK.",
	"invalid_event":        "Some events of a batch broke a rule, and were lost. The answer's rejected says which.",
	"invalid_request":      "The body was malformed. Match quality, under Overview, has the message.",
	"payload_too_large":    "The body was too large. Send fewer or smaller events at a time.",
	"rate_limited":         "A device, an address or the key called too often. The operator sets the limits.",
}

// CallProblems says what the team should know of an app's calls.
func CallProblems(calls []sdkcalls.Seen) (problems []CallProblem) {
	for _, call := range calls {
		problem := CallProblem{Route: call.Route, Code: call.Code, SDK: call.SDK(), LastAt: call.LastAt}
		switch call.Kind {
		case sdkcalls.UnknownRoute:
			problem.Title = "Unknown route"
			problem.Next = "Tapline has no such route, so the call failed. Check the SDK's URL and version."
		case sdkcalls.UnreadVersion:
			problem.Title = "Unknown SDK version"
			problem.Next = "Its calls are answered, but may be misread. Tapline was written from the source of " +
				branchsdk.VersionsRead + "."
		case sdkcalls.Refused:
			problem.Title = "Refused call"
			problem.Next = cmp.Or(refusalAdvice[call.Code], "The answer's message says why.")
		default:
			continue
		}
		problems = append(problems, problem)
	}
	return problems
}
