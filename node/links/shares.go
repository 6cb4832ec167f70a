package links

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/netip"
	"strings"

	"tapline/node/decisions/branchlink"
	"tapline/node/decisions/routing"
	"tapline/node/frame/api"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/frame/web/ratelimit"
	"tapline/storage"
	"tapline/storage/links"
)

// One address may make a tenth of a key's links of a day, or at least a few, so that it cannot use them up for everyone.
const addressShare, leastPerAddress = 10, 20

var (
	errMayNotShare = refusal.New(http.StatusForbidden, "insufficient_scope",
		"This key lacks the scope links:create. Choose \"Allow short links\" beside it in Tapline's Settings, under Keys")
	errAddressSpent = refusal.New(http.StatusTooManyRequests, "rate_limited",
		"This address has made its links of the day, which ends at midnight UTC")
)

type sharer struct {
	accountID int64
	address   netip.Prefix
}

func newShareLimit(perDay int) *ratelimit.Limiter[sharer] {
	if perDay == 0 {
		return ratelimit.Daily[sharer](0)
	}
	return ratelimit.Daily[sharer](max(perDay/addressShare, leastPerAddress))
}

// Share returns the URL of the link that an app describes with Branch's keys, and creates it unless an
// equal one exists. Its refusals of the alias name that field. The request's id is the same in each retry.
func (s *Service) Share(call *api.Call, request branchlink.Request, requestID string) (string, error) {
	if !call.Key.MayCreateLinks() {
		return "", errMayNotShare
	}
	if err := checkAlias(request.Alias); err != nil {
		return "", err
	}
	q := s.replica.DB.Reader(call.Context())
	app, err := links.AppByIDOrOldest(q, call.Account.ID, "")
	if err != nil {
		return "", err
	}
	// It may lead wherever the same link could as a long one.
	blank := routing.Prepare(call.Account, links.Link{Slug: links.BranchLongSlug}, app, "")
	asked := sharing{
		Actor: call.Actor(), Alias: request.Alias, Settings: request.Settings(blank.MayLeadTo), PerDay: s.config.SharesPerDay,
	}
	var once string
	if request.SingleUse {
		once = cmp.Or(requestID, storage.NewID())
	}
	asked.Content = contentOf(call.Key.ID, once, &asked.Settings)
	slug, err := s.findOrShare(call, q, asked)
	return s.hosts.LinkURL(call.Account, slug), err
}

// findOrShare spares the primary what this replica can answer.
func (s *Service) findOrShare(call *api.Call, q storage.Querier, asked sharing) (string, error) {
	if slug, exists, err := asked.find(q); exists && err == nil {
		return slug, nil
	}
	if err := asked.checkQuota(q, call.Received); err != nil {
		return "", err
	}
	if !ratelimit.Spend(call.Received.UTC(), s.shares.Charge(sharer{call.Account.ID, call.Address()}, asked.cost())) {
		return "", errAddressSpent
	}
	return s.share(call.Context(), asked)
}

// contentOf mixes in the key's id, which only its owner knows, so that nobody can work a slug out. The
// destinations count, so that a host that the owner has just allowed takes effect.
func contentOf(keyID, once string, s *links.Settings) []byte {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %x %q", keyID, once, branchlink.Fingerprint(*s), urlsOf(s)))
	return sum[:]
}

func checkAlias(alias string) error {
	if alias == "" {
		return nil
	}
	var check fields.Check
	if checkSlugIn(&check, "alias", alias); longLinkLabels[strings.ToLower(strings.TrimRight(alias, "-_"))] != "" {
		check.Fail("alias", "is reserved")
	}
	return check.Err()
}
