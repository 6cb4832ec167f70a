package npm

import (
	"context"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"strings"
	"sync"
	"time"

	"tapline/node/frame/core"
	"tapline/node/frame/web"
	"tapline/sdk"
	"tapline/storage"
	"tapline/storage/tarballs"
)

// A download does not wait out an election. The next one tries again.
const keepHold = 2 * time.Second

// edition is the package as one release had it.
type edition struct {
	ID      string
	Content []byte
}

var ownEdition = sync.OnceValues(func() (edition, error) {
	content, err := sdk.Tarball()
	return edition{ID: idOf(sha512.Sum512(content)), Content: content}, err
})

func idOf(digest [sha512.Size]byte) string { return hex.EncodeToString(digest[:8]) }

// pinnedID reads a lock file's "integrity". It is "" if that has no SHA-512.
func pinnedID(integrity string) string {
	for hash := range strings.FieldsSeq(integrity) {
		digest, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(hash, "sha512-"))
		if err == nil && len(digest) == sha512.Size {
			return idOf([sha512.Size]byte(digest))
		}
	}
	return ""
}

func keep(tx *storage.Tx, served edition) (struct{}, error) {
	return struct{}{}, tarballs.Keep(tx, served.ID, served.Content)
}

// remember stores this release's edition at its first download, from which on a lock file may pin it.
func (s *Service) remember(ctx context.Context, own edition) {
	if !s.keeping.TryLock() {
		return
	}
	defer s.keeping.Unlock()
	ctx, cancel := context.WithTimeout(ctx, keepHold)
	defer cancel()
	kept, err := tarballs.Has(s.replica.DB.Reader(ctx), own.ID)
	if err == nil && !kept {
		_, err = s.keep(ctx, own)
	}
	if err != nil {
		s.log.Debug("the npm package is not stored yet", "error", err)
	}
}

// earlier returns another release's edition.
func (s *Service) earlier(r *web.Request, id string) (edition, error) {
	if err := s.replica.Ready(); err != nil {
		return edition{}, err
	}
	s.replica.AwaitSchema(r.Context())
	content, err := core.Confirmed(r.Context(), s.replica, func(q storage.Querier) ([]byte, error) {
		return tarballs.Find(r.Holding(q), id)
	})
	return edition{ID: id, Content: content}, err
}
