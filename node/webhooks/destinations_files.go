package webhooks

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/csv"
	"net/http"
	"strings"

	"tapline/node/decisions/destinations"
	"tapline/node/frame/api"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/webhooks"
)

// Google takes a file only from a URL that ends in its extension.
const (
	conversionsFile, adjustmentsFile = "conversions.csv", "adjustments.csv"
	braidsFile                       = "braids.csv"
	fetchedPath                      = "google-ads/"
	fileType                         = "text/csv"
)

var googleFiles = []string{conversionsFile, adjustmentsFile, braidsFile}

func (s *Service) fileURL(r webhooks.Receiver, file string) storage.Text {
	return storage.Text(s.sender.hosts.Base.String() + api.Prefix + fetchedPath + r.ID + "/" + file)
}

func (s *Service) fileRoutes() (routes []api.Route) {
	for _, file := range googleFiles {
		holds := strings.TrimSuffix(file, ".csv")
		serve := func(find func(*api.Call) (webhooks.Receiver, error)) func(*api.Call) (any, error) {
			return func(call *api.Call) (any, error) {
				r, err := find(call)
				if err != nil {
					return nil, err
				}
				return nil, s.writeFile(call.Context(), r, file, func() http.ResponseWriter { return call.Writer })
			}
		}
		routes = append(routes, api.Route{
			Method: http.MethodGet, Path: "destinations/:id/" + file, Access: api.ServerKey, Produces: []string{fileType},
			Summary: "Download the file of " + holds + " for Google Ads",
			Handle: serve(func(call *api.Call) (webhooks.Receiver, error) {
				return s.destination(call.Context(), call.Account.ID, call.Param("id"))
			}),
		}, api.Route{
			Method: http.MethodGet, Path: fetchedPath + ":id/" + file, Access: api.Public, Produces: []string{fileType},
			Summary: "Give Google Ads the file of " + holds + ", for Basic authentication with the destination's password",
			Screen:  s.screenFetch, Handle: serve(s.admitGoogle),
		})
	}
	return routes
}

// Google asks once a day. The limit is for whoever guesses at a password.
const fetchesPerMinute = 30

func (s *Service) screenFetch(call *api.Call) error {
	if !s.fetches.Allow(call.Address(), call.Received.UTC()) {
		return call.OverLimit()
	}
	return nil
}

// admitGoogle takes any user name, and answers an unknown id as it does a wrong password.
func (s *Service) admitGoogle(call *api.Call) (webhooks.Receiver, error) {
	if _, sent, ok := call.BasicAuth(); ok {
		if err := s.replica.Cluster.CatchUp(call.Context()); err != nil { // a password that was replaced must end at once
			return webhooks.Receiver{}, err
		}
		r, err := storage.Optional(webhooks.GoogleDestination(s.replica.DB.Reader(call.Context()), call.Param("id")))
		if err != nil {
			return webhooks.Receiver{}, err
		} else if r != nil && s.isPassword(*r, sent) {
			return *r, nil
		}
	}
	call.Writer.Header().Set("WWW-Authenticate", `Basic realm="Tapline"`)
	return webhooks.Receiver{}, refusal.New(http.StatusUnauthorized, "invalid_token", "Send the password with Basic authentication")
}

func (s *Service) isPassword(r webhooks.Receiver, sent string) bool {
	password, err := s.box.Open(r.SealedSecret)
	want, got := sha256.Sum256([]byte(password)), sha256.Sum256([]byte(sent))
	return err == nil && subtle.ConstantTimeCompare(want[:], got[:]) == 1
}

// writeFile reads the file as it is written. It has no byte order mark, which would spoil its first line.
func (s *Service) writeFile(ctx context.Context, r webhooks.Receiver, file string, writer func() http.ResponseWriter) error {
	if r.Kind != webhooks.GoogleAds {
		return refusal.NotFound("Only a Google Ads destination has files")
	} else if !r.Active {
		return refusal.Conflict("The data destination is off")
	}
	// An erasure or a refusal that another node has just answered must hold here too.
	if err := s.replica.Cluster.CatchUp(ctx); err != nil {
		return err
	}
	w := writer()
	w.Header().Set("Content-Type", fileType+"; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="`+file+`"`)
	w.Header().Set("Cache-Control", "no-store")
	q, now, sheet := s.replica.DB.Reader(storage.Owners.For(ctx, r.AccountID)), s.replica.Now(), csv.NewWriter(w)
	top, rowOf := [][]string{destinations.GoogleZone, destinations.GoogleConversions}, infallible(destinations.GoogleConversion)
	switch file {
	case adjustmentsFile:
		top[1] = destinations.GoogleAdjustments
		rowOf = func(c *webhooks.Conversion) ([]string, error) { return adjustmentRow(q, r, c, now) }
	case braidsFile:
		top, rowOf = [][]string{destinations.GoogleBraids}, infallible(destinations.GoogleBraid)
	}
	for _, line := range top {
		_ = sheet.Write(line) // Error has any failure
	}
	err := webhooks.EachListed(q, r, now, func(c *webhooks.Conversion) error {
		row, err := rowOf(c)
		if row == nil {
			return err
		}
		return sheet.Write(row)
	})
	if err != nil {
		return err
	}
	sheet.Flush()
	return sheet.Error()
}

func infallible(rowOf func(*webhooks.Conversion) []string) func(*webhooks.Conversion) ([]string, error) {
	return func(c *webhooks.Conversion) ([]string, error) { return rowOf(c), nil }
}

func adjustmentRow(q storage.Querier, r webhooks.Receiver, c *webhooks.Conversion, now storage.Time) ([]string, error) {
	if c.Action != webhooks.Refunded {
		return nil, nil
	}
	adjustment, err := webhooks.AdjustmentOf(q, r, c, now)
	if adjustment == nil {
		return nil, err
	}
	return destinations.GoogleAdjustment(c, adjustment), nil
}
