package backup

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tapline/storage"
	"tapline/testenv"
	"tapline/testenv/apitest"
)

func TestWritesWhileNoChildRunsAreNotMissed(t *testing.T) {
	testenv.Slow(t, "stores megabytes")
	t.Parallel()
	n := newNode(t, "file://"+t.TempDir(), "c", "a", time.Hour)
	n.write(20)
	n.backUp()
	n.Release()
	// These fill the WAL, so that SQLite checkpoints it and starts it over. The
	// last uploaded frame is still in the file, as if nothing had followed it.
	n.exec(`INSERT INTO notes (text) VALUES (?)`, strings.Repeat("x", 34<<20))
	n.exec(`UPDATE cache_generation SET generation = generation + 1`)
	n.backUp()
	if v := n.verify(); !v.OK || !v.Compared || v.Rows["notes"] != 21 {
		t.Errorf("%+v", v)
	}
}

func TestAnInstallStopsTheChildAndClearsItsFiles(t *testing.T) {
	t.Parallel()
	url := "file://" + t.TempDir()
	n, other := newNode(t, url, "c", "a", time.Hour), newNode(t, url, "c", "b", time.Hour)
	n.write(1)
	early := n.backUp()
	localFiles := filepath.Join(n.dir, localFilesDir)
	_, err := os.Stat(localFiles)
	n.must(err)
	n.must(n.db.WithoutBackup(func() error {
		if _, err := os.Stat(localFiles); err == nil {
			t.Error("the local files are still there")
		}
		return nil
	}))

	other.write(5)
	var sent strings.Builder
	n.must(other.db.WriteSnapshot(t.Context(), &sent))
	n.must(n.db.ReadSnapshot(strings.NewReader(sent.String()), n.db.Install))
	n.backUp()
	n.wantNotes(0, 5)
	n.wantNotes(early, 1)
}

func TestTheNewestBackupIsNotTheLastUpload(t *testing.T) {
	onEachBucket(t, func(t *testing.T, url string) {
		ahead, cutOff, restored := newNode(t, url, "c1", "a", time.Hour), newNode(t, url, "c1", "b", time.Hour),
			newNode(t, url, "c2", "c", time.Hour)
		if _, _, err := ahead.restore(0); !errors.Is(err, ErrNoBackup) {
			t.Errorf("an empty bucket gives %v", err)
		}
		ahead.write(9)
		ahead.backUp()
		cutOff.write(5)
		firstGeneration := cutOff.backUp()
		ahead.wantNotes(0, 9)

		restored.write(2)
		secondGeneration := restored.backUp()
		ahead.write(1)
		ahead.backUp()
		ahead.wantNotes(0, 2)
		ahead.wantNotes(secondGeneration, 2)
		ahead.wantNotes(firstGeneration, 9)
	})
}

func TestGoingBackFindsTheHolderOfThatTime(t *testing.T) {
	t.Parallel()
	url := "file://" + t.TempDir()
	a, b := newNode(t, url, "c", "a", time.Hour), newNode(t, url, "c", "b", time.Hour)
	a.write(1)
	first := a.backUp()
	a.Release()
	b.write(2)
	second := b.backUp()
	b.Release()
	a.write(2)
	third := a.backUp()
	for notes, before := range []storage.Time{first, second, third} {
		a.wantNotes(before, notes+1)
	}
}

func TestOldBackupsAreDeletedUnderEveryHolder(t *testing.T) {
	testenv.Slow(t, "waits for backups to expire")
	onEachBucket(t, func(t *testing.T, url string) {
		former, current := newNode(t, url, "c", "a", time.Hour), newNode(t, url, "c", "b", 2*time.Second)
		former.write(1)
		former.backUp()
		former.Release()
		current.write(2)
		early := current.backUp()
		b, err := openBucket(t.Context(), url)
		current.must(err)
		client, err := b.replica("a")
		current.must(err)
		notes := 2
		apitest.Eventually(t, "old files to go", func() bool {
			current.write(1)
			notes++
			folders, err := b.folders(t.Context())
			current.must(err)
			files, err := listFiles(t.Context(), client)
			current.must(err)
			if len(folders) > 1 || len(files) > 0 {
				return false
			}
			_, _, err = current.restore(early)
			return errors.Is(err, ErrNoBackup)
		})
		current.Release()
		current.wantNotes(0, notes)

		former.write(notes + 5)
		former.backUp()
		former.wantNotes(0, notes+6)
	})
}

func TestAnotherSecretNeitherReadsNorWrites(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	owner, stranger := newNode(t, "file://"+dir, "c1", "a", time.Hour), newNode(t, "file://"+dir, "c2", "b", time.Hour)
	owner.backUp()
	stranger.cfg.KeyCheck = "another"
	stranger.Hold(stranger.self)
	apitest.Eventually(t, "a refusal", func() bool { return stranger.Progress().Error == ErrWrongSecret.Error() })
	if _, err := os.Stat(filepath.Join(dir, "b")); err == nil {
		t.Error("the stranger wrote to the bucket")
	}
}

func TestDamageIsFoundAndGoingBackGetsPastIt(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	n := newNode(t, "file://"+dir, "c", "a", time.Hour)
	n.write(1)
	early := n.backUp()
	n.write(1)
	n.Release()
	last, err := filepath.Glob(filepath.Join(dir, "a/ltx/0/*.ltx"))
	n.must(err)
	path := last[len(last)-1]
	sound, err := os.ReadFile(path)
	n.must(err)
	flipped := append([]byte{}, sound...)
	flipped[len(flipped)/2] ^= 1

	for name, content := range map[string][]byte{"flipped": flipped, "halved": sound[:len(sound)/2], "cut in its trailer": sound[:len(sound)-20], "missing": nil} {
		n.must(os.WriteFile(path, content, 0o600))
		if content == nil {
			n.must(os.Remove(path))
		}
		if v := n.verify(); v.OK || !strings.Contains(v.Error, "damaged") {
			t.Errorf("%s: %+v", name, v)
		}
		notes, restored, err := n.restore(early)
		if notes != 1 || err != nil || !strings.Contains(fmt.Sprint(restored.Warnings), "repeat them yourself") {
			t.Errorf("%s: going back gives %d notes, %+v, %v", name, notes, restored, err)
		}
	}
}
