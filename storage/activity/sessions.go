package activity

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"slices"
	"sort"

	"tapline/storage"
)

const (
	// MaxScreens is how many of its first screens a session keeps.
	MaxScreens = 50
	// A session recognises this many views when they are sent again.
	maxSeenViews = 2000
	digestBytes  = 6
)

// Session is one use of an app, with its first screens.
type Session struct {
	Seq         int64        `db:"seq"`
	AccountID   int64        `db:"user_id"`
	ID          storage.Text `db:"session_id"`
	StartedAt   storage.Time `db:"started_at"`
	DeviceID    storage.Text `db:"device_id"`
	InstallID   storage.Text `db:"install_id"`
	CustomerID  storage.Text `db:"customer_id"`
	OpenLinkSeq *int64       `db:"open_link_seq"`
	OpenSlug    storage.Text `db:"open_slug"`
	OpenAt      storage.Time `db:"open_at"`
	ScreenCount int64        `db:"screen_count"`
	Screens     []Screen     `db:"screens,json"`
	SeenViews   []byte       `db:"seen_views"` // sorted digests
}

// Screen is one view.
type Screen struct {
	Name storage.Text `json:"name"`
	At   storage.Time `json:"at"`
}

// Count adds a view, unless it has one with the same id. A view with no id is
// always new. The session's slices are replaced, so a copy keeps its own.
func (s *Session) Count(id storage.Text, screen Screen) (isNew bool) {
	if id != "" && !s.remember(id) {
		return false
	}
	screens := append(slices.Clone(s.Screens), screen)
	slices.SortStableFunc(screens, func(a, b Screen) int { return cmp.Compare(a.At, b.At) })
	s.Screens, s.StartedAt = screens[:min(len(screens), MaxScreens)], screens[0].At
	s.ScreenCount++
	return true
}

func (s *Session) remember(id storage.Text) (isNew bool) {
	sum := sha256.Sum256([]byte(id))
	digest, seen := sum[:digestBytes], len(s.SeenViews)/digestBytes
	place, found := sort.Find(seen, func(i int) int {
		return bytes.Compare(digest, s.SeenViews[i*digestBytes:][:digestBytes])
	})
	if !found && seen < maxSeenViews {
		s.SeenViews = slices.Concat(s.SeenViews[:place*digestBytes], digest, s.SeenViews[place*digestBytes:])
	}
	return !found
}

// SessionByID returns a session, or storage.ErrNotFound.
func SessionByID(q storage.Querier, accountID int64, id storage.Text) (Session, error) {
	return storage.One[Session](q, `SELECT * FROM app_sessions WHERE user_id = ? AND session_id = ?`, accountID, id)
}

// SaveSession writes a session that has a screen. For a new one, stored is the zero value.
func SaveSession(tx *storage.Tx, stored, changed Session) error {
	if stored.Seq != 0 {
		return storage.Save(tx, "app_sessions", stored, changed)
	}
	_, err := storage.Insert(tx, "app_sessions", changed)
	return err
}
