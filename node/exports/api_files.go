package exports

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"strconv"

	"tapline/node/frame/api"
	"tapline/node/frame/core"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/exports"
)

const (
	noExport = "Export not found"
	// A download keeps one part of its file, however slowly its client reads.
	downloadBytes = 3 << 19
)

// ExportJob is a job with its links.
type ExportJob struct {
	exports.Job
	StatusURL   string       `json:"status_url"`
	DownloadURL storage.Text `json:"download_url"`
}

// ExportList is an account's jobs, newest first.
type ExportList struct {
	Data []ExportJob `json:"data"`
}

func (s *Service) show(job exports.Job) ExportJob {
	shown := ExportJob{Job: job, StatusURL: s.hosts.Base.String() + api.Prefix + "exports/" + job.ID}
	if job.Status == exports.Done && job.ExpiresAt <= s.replica.Now() {
		shown.Status = exports.Expired
	} else if job.Status == exports.Done {
		expiry := strconv.FormatInt(job.ExpiresAt.UTC().Unix(), 10)
		shown.DownloadURL = storage.Text(shown.StatusURL + "/download?exp=" + expiry + "&sig=" + s.sign(job.ID, expiry))
	}
	return shown
}

func (s *Service) sign(id, expiry string) string {
	mac := hmac.New(sha256.New, s.linkKey)
	mac.Write([]byte(id + "." + expiry))
	return hex.EncodeToString(mac.Sum(nil))
}

func ownJob(q storage.Querier, accountID int64, id string) (exports.Job, error) {
	job, err := exports.JobByID(q, id)
	if err == nil && job.AccountID != accountID {
		return exports.Job{}, storage.ErrNotFound
	}
	return job, err
}

// job returns one of an account's jobs, or a 404.
func (s *Service) job(ctx context.Context, accountID int64, id string) (ExportJob, error) {
	job, err := core.Confirmed(ctx, s.replica, func(q storage.Querier) (exports.Job, error) {
		return ownJob(q, accountID, id)
	})
	return s.show(job), refusal.IfMissing(err, noExport)
}

// jobs returns an account's jobs.
func (s *Service) jobs(ctx context.Context, accountID int64) (ExportList, error) {
	jobs, err := exports.JobsOf(s.replica.DB.Reader(ctx), accountID)
	list := ExportList{make([]ExportJob, len(jobs))}
	for i, job := range jobs {
		list.Data[i] = s.show(job)
	}
	return list, err
}

func (s *Service) download(call *api.Call) (any, error) {
	id, expiry := call.Param("id"), call.URL.Query().Get("exp")
	until, err := strconv.ParseInt(expiry, 10, 64)
	isSigned := hmac.Equal([]byte(call.URL.Query().Get("sig")), []byte(s.sign(id, expiry)))
	if err != nil || until <= call.Received.UTC().Unix() || !isSigned {
		return nil, refusal.New(http.StatusForbidden, "invalid_download_link", "This download link is wrong or has expired")
	}
	job, err := core.Confirmed(call.Context(), s.replica, func(q storage.Querier) (exports.Job, error) {
		job, err := exports.JobByID(q, id)
		if err == nil && job.Status != exports.Done { // or not yet, on this replica
			err = storage.ErrNotFound
		}
		return job, err
	})
	if err != nil {
		return nil, refusal.IfMissing(err, "The file has been deleted")
	}
	if err := call.Hold(downloadBytes); err != nil {
		return nil, err
	}
	w := asFile(call.Writer, job.Data, job.RowCount)
	w.Header().Set("ETag", `"`+job.ID+`"`)
	http.ServeContent(w, call.Request.Request, "", job.FinishedAt.UTC(), job.Open(s.replica.DB.Reader(call.Context())))
	return nil, nil
}
