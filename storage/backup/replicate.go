package backup

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/benbjohnson/litestream"
	"github.com/superfly/ltx"

	"tapline/storage"
)

const (
	localFilesDir = "litestream"
	syncInterval  = time.Second
	// A child that fails for this long exits. That frees the WAL and its local
	// files, and the next one leaves the database alone until the bucket answers.
	giveUpAfter = time.Minute
	// The slowest upload that still counts as moving, in bytes a second.
	slowestUpload = 256 << 10
	// Past this much more than the database, a new snapshot is less to send.
	backlogSlack = 512 << 20
)

// replication is the task of a holder's child.
type replication struct {
	Config
	Holder  Holder
	Dir     string
	Earlier history
}

// history is what a child is told of those before it.
type history struct {
	Sent ltx.TXID
	Lost bool // no backup has been made since files were found missing
}

// replicator drives Litestream step by step, in place of its own monitors, to
// know which log index each upload holds and to give each a deadline.
type replicator struct {
	replication
	bucket bucket
	db     *litestream.DB
	ledger *ledger
	tell   func(report)

	generation int
	since      storage.Time
	sent       ltx.TXID // only upload touches it
	hasBase    bool     // likewise

	manifest struct {
		sync.Mutex
		Manifest
		writtenAt time.Time
		size      int64
	}
	state struct {
		sync.Mutex
		captured, uploaded report
		failures           map[string]failure // by step
	}
}

// run never closes the database: exiting does that, and cannot hang on the bucket.
func (t replication) run(ctx context.Context, b bucket, finish <-chan struct{}, tell func(report)) (err error) {
	if t.Dir, err = filepath.Abs(t.Dir); err != nil {
		return err
	}
	// Litestream puts the path into a URI as it is, so it must be a plain one.
	if err := os.Chdir(t.Dir); err != nil {
		return err
	}
	r := &replicator{replication: t, bucket: b, tell: tell}
	r.state.failures = map[string]failure{}
	if err := r.open(ctx); err != nil {
		return err
	}
	// The first capture is a whole snapshot, which must not look like silence.
	ended := make(chan error, 4)
	if t.Heartbeat > 0 {
		go func() { ended <- r.repeat(ctx, "manifest", time.Tick(t.Heartbeat/4), r.beat) }()
	}
	if err := r.begin(ctx); err != nil {
		return err
	}
	// This replaces the loggers of the database and its client, so nothing may be using them yet.
	store := litestream.NewStore([]*litestream.DB{r.db}, levels)
	captured := make(chan time.Time, 1)
	go func() {
		ended <- r.repeat(ctx, "capture", time.Tick(syncInterval), func(ctx context.Context) error {
			err := r.capture(ctx)
			select {
			case captured <- time.Now():
			default:
			}
			return err
		})
	}()
	var uploading sync.Mutex
	upload := func(ctx context.Context) error {
		uploading.Lock()
		defer uploading.Unlock()
		return r.upload(ctx)
	}
	go func() { ended <- r.repeat(ctx, "upload", captured, upload) }()
	go func() { ended <- r.monitorFiles(ctx) }()
	go r.monitorUpkeep(ctx, store)

	select {
	case err := <-ended:
		return err
	case <-finish:
		return errors.Join(r.capture(ctx), upload(ctx))
	}
}

var errBacklog = errors.New("the bucket takes changes more slowly than they are made")

// capture turns the WAL's new pages into local LTX files. It does not touch
// the bucket, so a slow one never holds up a checkpoint.
func (r *replicator) capture(ctx context.Context) error {
	// Read first, so that the files hold at least this much.
	at := report{AsOf: storage.At(time.Now())}
	if err := r.db.SQLDB().QueryRowContext(ctx, `SELECT applied_index FROM replica_state`).Scan(&at.Index); err != nil {
		return err
	}
	if err := r.db.Sync(ctx); err != nil {
		return err
	}
	r.state.Lock()
	defer r.state.Unlock()
	if at.AsOf >= r.state.captured.AsOf {
		r.state.captured = at
	}
	return nil
}

func (r *replicator) upload(ctx context.Context) error {
	r.state.Lock()
	at := r.state.captured
	r.state.Unlock()
	if at.AsOf == 0 {
		return nil
	}
	if err := r.loss(); err != nil {
		return err
	}
	files, bytes := r.backlog()
	if bytes > r.databaseSize()+backlogSlack {
		return errBacklog
	}
	if err := r.ensureBase(ctx); err != nil {
		return err
	}
	sending, cancel := context.WithTimeout(ctx, timeToSend(bytes)+time.Duration(files)*time.Second)
	defer cancel()
	r.db.Replica.SetPos(ltx.Pos{TXID: r.sent}) // it would go on from the folder's last change, even before a gap
	err := r.db.Replica.Sync(sending)
	if r.sent = max(r.sent, r.ledger.last(0)); err != nil {
		return unreachable(err)
	}
	at.Sent = r.sent
	if err := r.publish(ctx, at.Index); err != nil {
		return err
	}
	r.state.Lock()
	defer r.state.Unlock()
	r.state.uploaded = at
	return nil
}

// backlog measures the local files that the bucket lacks.
func (r *replicator) backlog() (files int, bytes int64) {
	for id := r.sent + 1; ; id++ {
		info, err := os.Stat(r.db.LTXPath(0, id, id))
		if err != nil {
			return files, bytes
		}
		files, bytes = files+1, bytes+info.Size()
	}
}

func (r *replicator) databaseSize() (bytes int64) {
	for _, path := range []string{r.db.Path(), r.db.WALPath()} {
		if info, err := os.Stat(path); err == nil {
			bytes += info.Size()
		}
	}
	return bytes
}

func timeToSend(bytes int64) time.Duration {
	return requestTimeout + time.Duration(bytes/slowestUpload)*time.Second
}
