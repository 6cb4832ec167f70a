package installs

import "tapline/storage"

// Details explains a verdict. It outlives the device's personal columns, so it
// holds how values compared and never the values.
type Details struct {
	// Reason is why the install has no credit. It is empty for one that has.
	Reason         Reason       `json:"reason,omitempty"`
	Method         storage.Text `json:"method"`          // referrer, clipboard, meta or fingerprint
	Signal         storage.Text `json:"signal"`          // the ladder's outcome: won, stale, reuse, not_found or none
	Ladder         []Rung       `json:"ladder,omitzero"` // each signal that was tried
	ReferrerSource storage.Text `json:"referrer_source"`
	ClickID        storage.Text `json:"click_id"`
	Synthesized    bool         `json:"synthesized"`
	Stale          bool         `json:"stale"`
	Confidence     storage.Text `json:"confidence"`

	FingerprintSkipped storage.Text `json:"fingerprint_skipped"`
	Ranking
	Shadow      *Shadow    `json:"shadow"`
	SignalCheck *Candidate `json:"signal_check"` // the install against the tap that the ladder proved

	FraudChecks      []FraudCheck `json:"fraud_checks"`
	ReinstallRouting bool         `json:"reinstall_routing"`
	LateTap          bool         `json:"late_tap,omitempty"`  // credited when its tap was delivered
	Displaced        bool         `json:"displaced,omitempty"` // another install proved the tap that it was first given
	ClaimSource      storage.Text `json:"claim_source"`
	BeforeClaim      *Details     `json:"before_claim"`
}

// Reason is why an install is organic.
type Reason string

// The first that holds is given, in this order.
const (
	Withheld      Reason = "withheld"        // blocked_by names the rules
	LinkGone      Reason = "link_gone"       // the link was deleted permanently
	ClickReused   Reason = "click_reuse"     // another device holds the click
	WeakMatch     Reason = "weak_match"      // the best tap is only good enough to route
	StaleClick    Reason = "stale_click"     // the signal's click is past its window
	ClickNotFound Reason = "click_not_found" // a signal names an unknown click, and no link
	Skipped       Reason = "skipped"         // fingerprint_skipped says why
	Ambiguous     Reason = "ambiguous"       // several taps fit about as well
	Mismatch      Reason = "mismatch"        // the best tap differs in more than it agrees
	TapsExcluded  Reason = "taps_excluded"   // excluded says why
	NoTaps        Reason = "no_taps"         // none came from this address in the window
)

// Rung is what became of one deterministic signal.
type Rung struct {
	Method  storage.Text `json:"method"`
	ClickID storage.Text `json:"click_id"`
	Outcome storage.Text `json:"outcome"`
}

// Ranking is one run of the fingerprint. Its candidates are links, each shown by its likeliest tap.
type Ranking struct {
	WindowHours   int            `json:"window_hours,omitempty"` // the best candidate's, else the wide one
	Excluded      map[string]int `json:"excluded,omitempty"`     // taps from the address that were no candidates, by reason
	Candidates    *int64         `json:"candidates"`
	CollapsedFrom *int64         `json:"collapsed_from"`
	Gap           *int64         `json:"gap"`
	Best          *Candidate     `json:"best"`
	RunnerUp      *Candidate     `json:"runner_up"`
	*Odds                        // nil with no candidate, and in a verdict that was decided by points
}

// Odds is how sure the fingerprint was, and what it knew.
type Odds struct {
	Probability float64 `json:"probability"`        // that the best link brought the install
	NoTap       float64 `json:"no_tap_probability"` // that no tap from the address did
	Crowd       int64   `json:"crowd"`              // the address's other taps and installs
	LearnedFrom int64   `json:"learned_from"`       // the account's earlier installs on this platform
}

// Candidate is a tap, compared with an install.
type Candidate struct {
	ClickID    string                `json:"click_id"`
	Slug       string                `json:"slug"`
	ClickedAt  storage.Time          `json:"clicked_at"`
	Score      int64                 `json:"score"`            // its link's probability in percent, or points if there are no Odds
	Timing     float64               `json:"timing,omitempty"` // a factor as in Scored, for the tap's age and its page's button
	Signals    map[string]Scored     `json:"signals"`
	Unscored   map[string]Comparison `json:"unscored"` // shown, and never weighed
	LowEntropy bool                  `json:"low_entropy"`
}

// Comparison is how one value of a tap relates to the install's.
type Comparison string

// A value is missing if either side lacks it.
const (
	Agree   Comparison = "agree"
	Differ  Comparison = "mismatch"
	Missing Comparison = "missing"
)

// Scored is a comparison that counts.
type Scored struct {
	Result Comparison `json:"result"`
	// Factor is how many times likelier the result is for the device's own tap than for another's.
	Factor float64 `json:"factor,omitempty"`
	Points int64   `json:"points,omitempty"` // in a verdict with no Odds
}

// Shadow is what the fingerprint would have said, had the ladder not won.
type Shadow struct {
	ClickID    storage.Text `json:"click_id"`
	Confidence storage.Text `json:"confidence"`
	Agree      bool         `json:"agree"`
	// Probability is that of the best link, given that a tap brought the install. Set
	// against SameLink, it shows whether the fingerprint is as sure as it should be.
	Probability *float64 `json:"probability,omitempty"`
	SameLink    bool     `json:"same_link"`
}

// FraudCheck is a rule that applied to the install, and what it found.
type FraudCheck struct {
	Rule    string `json:"rule"`
	Hit     bool   `json:"hit"`
	Blocked bool   `json:"blocked,omitempty"`
	Value   *int64 `json:"value,omitempty"` // a count, or seconds
}
