package npm

import (
	"bytes"
	"errors"
	"net/http"
	"time"

	"tapline/node/frame/refusal"
	"tapline/node/frame/web"
	"tapline/storage"
)

const (
	// npm sends this when it installs from a lock file, and not for `npm install <URL>`.
	integrityHeader = "Pacote-Integrity"
	// npm prints this.
	noticeHeader = "Npm-Notice"
)

// serveFitting sends this release's edition, unless npm says that it would accept only another.
func (s *Service) serveFitting(w http.ResponseWriter, r *web.Request) error {
	w.Header().Set("Vary", integrityHeader)
	w.Header().Set("Cache-Control", "no-cache")
	pinned := pinnedID(r.Header.Get(integrityHeader))
	found, err := s.find(r, pinned)
	if errors.Is(err, storage.ErrNotFound) {
		found, err = s.find(r, "")
	}
	if err != nil {
		return err
	}
	if own, _ := ownEdition(); pinned != "" && pinned != own.ID { // find has seen its error
		w.Header().Set(noticeHeader, "Your lock file has another tapline-sdk than your server. To update it: npm install "+
			s.hosts.Base.String()+Path)
	}
	w.Header().Set("Content-Location", editionPath(found.ID))
	send(w, r, found)
	return nil
}

// serveNamed is for package managers that do not say what they have pinned.
func (s *Service) serveNamed(w http.ResponseWriter, r *web.Request) error {
	found, err := s.find(r, r.Param("edition"))
	if err != nil {
		return refusal.IfMissing(err, "No such edition; the present one is "+Path)
	}
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	send(w, r, found)
	return nil
}

// find returns an edition, or for "" this release's.
func (s *Service) find(r *web.Request, id string) (edition, error) {
	r.ReadIn(storage.Owners, storage.Strangers)
	own, err := ownEdition()
	if err != nil {
		return own, err
	}
	if id != "" && id != own.ID {
		return s.earlier(r, id)
	}
	s.remember(r.Context(), own)
	return own, nil
}

func send(w http.ResponseWriter, r *web.Request, e edition) {
	header := w.Header()
	header.Set("Content-Type", "application/gzip")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Etag", `"`+e.ID+`"`)
	http.ServeContent(w, r.Request, "", time.Time{}, bytes.NewReader(e.Content))
}
