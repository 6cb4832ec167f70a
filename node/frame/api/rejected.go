package api

import (
	"crypto/sha256"
	"encoding/hex"
	"net/http"

	"tapline/node/frame/core"
	"tapline/node/frame/web"
	"tapline/storage"
	"tapline/storage/audit"
)

const rejections = core.RecordKind[audit.RejectedCall](core.RejectedRecord)

// An SDK key is public, so anyone can send malformed calls in its name.
const rejectionsPerMinute = 120

// noteRejection records a call that err refuses as malformed.
func (a *API) noteRejection(call *Call, err error) {
	refused := web.Refusal(err)
	malformed := refused.Status == http.StatusBadRequest || refused.Status == http.StatusRequestEntityTooLarge
	if !malformed || call.Account.ID == 0 || !a.rejections.Allow(bucketOf(call, struct{}{}), call.Received.UTC()) {
		return
	}
	request := audit.RejectedCall{
		AccountID: call.Account.ID, Method: call.Method, Route: call.Route, Status: refused.Status, Code: refused.Code,
		Message: storage.Cut(refused.Message, 255), SDKName: call.SDK.Name, SDKVersion: call.SDK.Version, CreatedAt: call.Received,
	}
	if call.body != nil {
		digest := sha256.Sum256(call.body)
		request.BodySHA256, request.BodyBytes = storage.Text(hex.EncodeToString(digest[:])), new(int64(len(call.body)))
	} else if call.ContentLength > 0 {
		request.BodyBytes = &call.ContentLength
	}
	_ = rejections.Append(a.outbox, &request) // a full outbox must not change the answer
}
