package billing

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/stripe/stripe-go/v85/webhook"
)

// VerifyStripe checks a Stripe-Signature header. Its error follows the header's name.
//
// The library would read this machine's clock, and accept any time in the future.
func VerifyStripe(body []byte, header, secret string, now time.Time) error {
	if header == "" {
		return errors.New("is missing")
	}
	if webhook.ValidatePayloadIgnoringTolerance(body, header, secret) != nil {
		return errors.New("was not made with the saved signing secret")
	}
	var seconds int64
	for part := range strings.SplitSeq(header, ",") {
		if digits, isTime := strings.CutPrefix(part, "t="); isTime { // the last is the one that was signed
			seconds, _ = strconv.ParseInt(digits, 10, 64) // the library has parsed it
		}
	}
	if now.Sub(time.Unix(seconds, 0)).Abs() > webhook.DefaultTolerance {
		return errors.New("is dated more than five minutes from now")
	}
	return nil
}
