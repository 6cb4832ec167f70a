package visitor

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/maxmind/mmdbwriter"
	"github.com/maxmind/mmdbwriter/mmdbtype"
)

// fileOf returns a database in which every network has an owner of that name.
func fileOf(t *testing.T, owner string) []byte {
	tree, err := mmdbwriter.New(mmdbwriter.Options{})
	for i := 0; i < 200 && err == nil; i++ {
		err = tree.Insert(&net.IPNet{IP: net.IP{89, byte(i), 0, 0}, Mask: net.CIDRMask(16, 32)}, mmdbtype.Map{
			"autonomous_system_organization": mmdbtype.String(owner), "note": mmdbtype.String(fmt.Sprintf("%100d", i)),
		})
	}
	var file bytes.Buffer
	if err == nil {
		_, err = tree.WriteTo(&file)
	}
	if err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func withHole(file []byte, at int) []byte {
	damaged := bytes.Clone(file)
	clear(damaged[at : at+500])
	return damaged
}

func overwrite(t *testing.T, d *GeoDatabase, content []byte) {
	if err := os.WriteFile(d.Path, content, 0o600); err != nil {
		t.Fatal(err)
	}
}

func holding(t *testing.T, content []byte) *GeoDatabase {
	d := &GeoDatabase{Path: filepath.Join(t.TempDir(), "asn.mmdb"), CopyDir: t.TempDir()}
	t.Cleanup(func() { _ = d.use(nil) })
	overwrite(t, d, content)
	return d
}

func ownerIn(d *GeoDatabase, network byte) string {
	if found := d.find(netip.AddrFrom4([4]byte{89, network, 0, 1})); found != nil {
		return string(found.ASOrg)
	}
	return ""
}

func TestOnlyAWholeFileReplacesTheDataInUse(t *testing.T) {
	d, newer := holding(t, fileOf(t, "old")), fileOf(t, "newer")
	if err := d.Open(); err != nil {
		t.Fatal(err)
	}
	if err := d.Refresh(t.Context()); err != nil {
		t.Fatal(err)
	}
	for i, c := range []struct {
		content []byte
		problem string
	}{
		{withHole(newer, 100), "damaged"}, {nil, "incomplete"}, {newer[:len(newer)/2], "incomplete"},
		{newer[:len(newer)-20], "unexpected end"},
		{withHole(newer, len(newer)-5000), "damaged"}, {[]byte("<html>Forbidden</html>"), "no .mmdb file"},
	} {
		overwrite(t, d, c.content)
		before := ownerIn(d, byte(i)) // each a record that is not cached yet
		if err := d.Refresh(t.Context()); err == nil || !strings.Contains(d.Problem().Error(), c.problem) {
			t.Errorf("file %d: got %v, want %s", i, err, c.problem)
		}
		if after := ownerIn(d, byte(100+i)); before != "old" || after != "old" {
			t.Errorf("file %d: found %q and then %q", i, before, after)
		}
	}
	if err := os.Remove(d.Path); err != nil || d.Refresh(t.Context()) == nil || ownerIn(d, 50) != "old" {
		t.Errorf("with no file: %v, %v", err, d.Problem())
	}
	overwrite(t, d, newer)
	if err := d.Refresh(t.Context()); err != nil || d.Problem() != nil || ownerIn(d, 50) != "newer" {
		t.Errorf("the whole file gave %q: %v", ownerIn(d, 50), err)
	}
	if left, _ := os.ReadDir(d.CopyDir); len(left) > 0 {
		t.Errorf("copies can be reached: %v", left)
	}
}

func TestADamagedFileIsBetterThanNone(t *testing.T) {
	file := fileOf(t, "only")
	d := holding(t, withHole(file, len(file)-5000))
	if err := d.Refresh(t.Context()); err == nil || !strings.Contains(err.Error(), "in use, though damaged") || ownerIn(d, 0) != "only" {
		t.Errorf("found %q: %v", ownerIn(d, 0), err)
	}
}

func TestAFailedCopyIsToldFromABadFile(t *testing.T) {
	d := holding(t, fileOf(t, "any"))
	if d.CopyDir = filepath.Join(d.CopyDir, "missing"); !errors.Is(d.Open(), ErrNoCopy) {
		t.Errorf("got %v", d.Problem())
	}
}
