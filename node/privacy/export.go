package privacy

import (
	"context"
	"io"
	"net/http"
	"os"

	"github.com/klauspost/compress/zstd"

	"tapline/node/frame/change"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/privacy"
	"tapline/storage/retention"
)

// Export answers with a DeviceExport or a CustomerExport from the actor's
// account. It asks for the writer only once nothing but sending can fail.
//
// The export is read from one state of the database into a packed file with no
// name, so that neither memory nor a snapshot is held while the client takes it.
func (p *People) Export(
	ctx context.Context, actor change.Actor, subject retention.Subject, id string, writer func() http.ResponseWriter,
) error {
	person := privacy.Person{AccountID: actor.AccountID, Subject: subject, ID: storage.Cut(id, longestID[subject])}
	if err := p.replica.Cluster.SettleOwner(ctx, actor.AccountID); err != nil {
		return err
	}
	spool, err := os.CreateTemp(p.replica.DB.ScratchDir(), "export")
	if err != nil {
		return err
	}
	defer spool.Close()
	if err := os.Remove(spool.Name()); err != nil {
		return err
	}
	counts := privacy.Counts{}
	pack := func(q storage.Querier) error { return p.pack(q, spool, person, counts) }
	if err := p.inTurn(ctx, person.AccountID, pack); err != nil {
		return err
	}
	note := exportNote{actor, subject, privacy.Reference(person.AccountID, subject, person.ID), counts}
	// It fails unless the audit log has it.
	if _, err := p.noteExport(ctx, note); err != nil {
		return err
	}
	return sendSpool(spool, writer)
}

// inTurn lets an account wait with one export at a time, so that its many cannot keep out another's.
func (p *People) inTurn(ctx context.Context, accountID int64, read func(storage.Querier) error) error {
	leave, err := p.exporting.Enter(ctx, accountID, 1)
	if err != nil {
		return err
	}
	defer leave()
	return p.turns.View(ctx, read)
}

// packWindow is all the memory that a slow client holds.
const packWindow = 128 << 10

func (p *People) pack(q storage.Querier, spool io.Writer, person privacy.Person, counts privacy.Counts) error {
	account, err := accounts.ByID(q, person.AccountID)
	if err != nil {
		return err
	}
	packer, err := zstd.NewWriter(spool,
		zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(packWindow))
	if err != nil {
		return err
	}
	e := exporter{jsonWriter: newJSONWriter(packer), q: q, tables: *p.tables, counts: counts}
	e.person(person, ExportHeader{
		Subject: ExportSubject{person.Subject, person.ID}, Account: account.Username, ExportedAt: p.replica.Now(),
		RetentionDays: account.WindowDays(p.policy),
	})
	if e.err != nil {
		return e.err
	}
	return packer.Close()
}

func sendSpool(spool io.ReadSeeker, writer func() http.ResponseWriter) error {
	if _, err := spool.Seek(0, io.SeekStart); err != nil {
		return err
	}
	text, err := zstd.NewReader(spool, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true))
	if err != nil {
		return err
	}
	defer text.Close()
	w := writer()
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	_, err = io.Copy(w, text)
	return err
}
