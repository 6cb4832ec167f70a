package revenue

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"tapline/node/frame/api"
	"tapline/node/frame/refusal"
	"tapline/node/ingest"
	"tapline/node/revenue/playstore"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/links"
	"tapline/storage/revenue"
)

const noSuchURL = "No app takes notifications at this URL"

// AppleRequest is the body of an App Store server notification.
type AppleRequest struct {
	SignedPayload string `json:"signedPayload"`
}

// PlayRequest is the body of a Pub/Sub push.
type PlayRequest struct {
	Message playstore.Message `json:"message"`
}

// Receipt acknowledges a notification that is on a quorum of disks.
type Receipt struct {
	OK      bool            `json:"ok"`
	Outcome revenue.Outcome `json:"outcome"`
}

// ComponentName is its name in the OpenAPI document, which has another Receipt.
func (Receipt) ComponentName() string { return "revenue.Receipt" }

// reader verifies one store's request. With a refusal it returns what may be logged.
type reader func(*api.Call, revenue.Endpoint, links.App) (ingest.Notice, error)

type delivery struct {
	TokenHash []byte
	Notice    ingest.Notice
}

func (s *Service) receiver(read reader) func(*api.Call) (any, error) {
	return func(call *api.Call) (any, error) {
		// Apple may not retry after a 4xx, so none comes from a replica that is behind.
		if err := s.replica.Cluster.CatchUp(call.Context()); err != nil {
			return nil, err
		}
		q := s.replica.DB.Reader(call.Context())
		endpoint, err := revenue.EndpointByToken(q, hashToken(call.Param("token")))
		if err != nil {
			return nil, refusal.IfMissing(err, noSuchURL)
		}
		app, err := links.AppByID(q, endpoint.AccountID, endpoint.AppID)
		if err != nil {
			return nil, refusal.IfMissing(err, noSuchURL)
		}
		notice, refused := read(call, endpoint, app)
		if errors.Is(refused, storage.ErrUnavailable) {
			return nil, refused
		} else if refused != nil {
			notice.Notification.Outcome, notice.Notification.Error = revenue.Rejected, storage.Text(refused.Error())
		}
		outcome, err := s.deliver(call.Context(), delivery{endpoint.Hash, notice})
		if refused != nil {
			return nil, refused
		}
		return Receipt{true, outcome}, err
	}
}

func deliver(tx *storage.Tx, d delivery) (revenue.Outcome, error) {
	endpoint, err := revenue.EndpointByToken(tx, d.TokenHash)
	if err != nil {
		return "", refusal.IfMissing(err, noSuchURL)
	}
	n := &d.Notice.Notification
	n.AccountID, n.AppID, n.CreatedAt = endpoint.AccountID, endpoint.AppID, tx.Now()
	if n.Outcome != revenue.Rejected {
		return ingest.ApplyNotice(tx, d.Notice)
	}
	if handled, err := revenue.WasHandled(tx, *n); err != nil || handled {
		return n.Outcome, err
	}
	return n.Outcome, revenue.LogNotification(tx, *n)
}

func (s *Service) readApple(call *api.Call, _ revenue.Endpoint, app links.App) (notice ingest.Notice, err error) {
	n := &notice.Notification
	n.Store = activity.AppStore
	var payload string
	if json.Unmarshal(call.Fields["signedPayload"], &payload) != nil || payload == "" {
		return notice, refusal.InvalidField("signedPayload", "is required: choose version 2 of the notifications")
	}
	signed, err := s.apple.Notification(payload)
	if err != nil {
		return notice, refusal.OfField(http.StatusUnauthorized, "invalid_signature", "signedPayload", err.Error())
	} else if signed.ID == "" {
		return notice, refusal.InvalidField("signedPayload", "has no notificationUUID")
	}
	n.ID, n.Type, n.Subtype, n.Environment, n.SentAt = signed.ID, signed.Type, signed.Subtype, signed.Environment, signed.SignedAt
	if !signed.IsFor(app) {
		return notice, refusal.New(http.StatusUnprocessableEntity, "bundle_mismatch",
			fmt.Sprintf("The notification is for %s (Apple id %d), which differs from the app's bundle id or App Store URL",
				signed.BundleID, signed.AppleID))
	}
	if n.Effect = signed.Effect(); signed.Transaction != nil {
		n.TransactionID, notice.Sale = signed.Transaction.ID, signed.Sale()
	}
	return notice, nil
}

func (s *Service) readPlay(call *api.Call, endpoint revenue.Endpoint, app links.App) (notice ingest.Notice, err error) {
	notice.Notification.Store = activity.Play
	if endpoint.ServiceAccount == "" {
		return notice, refusal.New(http.StatusForbidden, "forbidden", "The app has no Pub/Sub service account yet")
	}
	token := strings.TrimPrefix(call.Header.Get("Authorization"), "Bearer ")
	audience := s.url(playPath, call.Param("token"))
	err = s.google.Verify(call.Context(), token, audience, string(endpoint.ServiceAccount), call.Received.UTC())
	if errors.Is(err, storage.ErrUnavailable) {
		return notice, err
	} else if err != nil {
		return notice, refusal.New(http.StatusUnauthorized, "invalid_token", "The bearer token "+err.Error())
	}
	var message playstore.Message
	_ = json.Unmarshal(call.Fields["message"], &message) // Read refuses what is left empty
	read, err := message.Read(call.Received)
	if errors.Is(err, playstore.ErrNoMessage) {
		return notice, refusal.Invalid("%v", err)
	}
	if err == nil && (read.Package == "" || read.Package != app.AndroidPackage) {
		err = fmt.Errorf("the notification is for %.200s, which is not the app's package", read.Package)
	}
	if err != nil { // Pub/Sub would send it for days, and no retry could succeed
		notice.Notification.Entry = revenue.Entry{
			Store: activity.Play, ID: message.ID, Type: read.Type, Subtype: read.Subtype, Error: storage.Text(err.Error()),
		}
		return notice, nil
	}
	return ingest.Notice{Notification: read.Notification, Token: read.Token}, nil
}
