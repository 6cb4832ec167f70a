package sdk

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha512"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"tapline/node/npm"
	"tapline/sdk"
	"tapline/storage"
	"tapline/storage/tarballs"
	"tapline/testenv"
	"tapline/testenv/nodetest"
)

func TestTheTarballHasTheFilesThatNpmWouldPack(t *testing.T) {
	t.Parallel()
	testenv.NodePackages(t, "sdk")
	source := project{dir: filepath.Join(testenv.Root(t), "sdk"), cache: t.TempDir()}
	var packed []struct{ Files []struct{ Path string } }
	if err := json.Unmarshal([]byte(source.npm(t, "pack", "--dry-run", "--json")), &packed); err != nil {
		t.Fatal(err)
	}
	var want, got []string
	for _, file := range packed[0].Files {
		want = append(want, "package/"+file.Path)
	}
	archive := tar.NewReader(testenv.Must(gzip.NewReader(bytes.NewReader(testenv.Must(sdk.Tarball())))))
	for file, err := archive.Next(); err == nil; file, err = archive.Next() {
		got = append(got, file.Name)
	}
	slices.Sort(want)
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("the tarball has\n%v\nand npm would pack\n%v", got, want)
	}
}

func TestANodeServesThePackageAndLeavesLinksAlone(t *testing.T) {
	want := string(testenv.Must(sdk.Tarball()))
	for _, settings := range [][]string{nil, {"PUBLIC_BASE_URL=https://api.links.example", "ROOT_DOMAIN=links.example"}} {
		n := nodetest.Start(t, settings...)
		n.NewAccountWithApp("sdk", `{"slug":"sdk","target":"https://shop.example","forward_path":true}`)
		visitor := n.Visitor().With("Host", n.Hosts.Base.Host)
		answer := visitor.Get(npm.Path).Want(http.StatusOK)
		if named := visitor.Get(answer.Header.Get("Content-Location")); answer.Body != want || named.Body != want {
			t.Error("the node does not serve the package")
		}
		n.WantCount(1, `SELECT count(*) FROM sdk_tarballs WHERE content = ?`, []byte(want))
		visitor.Do(http.MethodHead, npm.Path, nil).Want(http.StatusOK).WantHeader("Content-Length", fmt.Sprint(len(want)))
		visitor.With("If-None-Match", answer.Header.Get("Etag")).Get(npm.Path).Want(http.StatusNotModified)
		visitor.Get("/sdk/0123456789abcdef/tapline-sdk.tgz").WantError(http.StatusNotFound, "not_found")

		unknown := "sha512-" + base64.StdEncoding.EncodeToString(make([]byte, sha512.Size))
		notice := visitor.With("Pacote-Integrity", unknown).Get(npm.Path).Want(http.StatusOK).Header.Get("Npm-Notice")
		if !strings.HasSuffix(notice, "npm install "+n.Hosts.Base.String()+npm.Path) {
			t.Errorf("a lock file with an unknown edition is told %q", notice)
		}
		if settings != nil {
			n.Visitor().With("Host", "sdk.links.example").Get(npm.Path).
				WantHeader("Location", "https://shop.example/tapline-sdk.tgz")
		}
	}
}

func TestALockFileOutlivesAnUpgrade(t *testing.T) {
	t.Parallel()
	testenv.NodePackages(t, "sdk")
	n, earlier := nodetest.Start(t), earlierEdition(t)
	var upgraded atomic.Bool
	toNode := httputil.NewSingleHostReverseProxy(testenv.Must(url.Parse(n.URL)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if upgraded.Load() {
			toNode.ServeHTTP(w, r)
		} else {
			_, _ = w.Write(earlier) // npm reports a broken download
		}
	}))
	defer server.Close()
	p := newProject(t)
	hasServer := func() bool {
		_, err := os.Stat(filepath.Join(p.dir, "node_modules", "tapline-sdk", "server"))
		return err == nil
	}
	p.npm(t, "install", server.URL+npm.Path)
	n.Write(func(tx *storage.Tx) error {
		return tarballs.Keep(tx, fmt.Sprintf("%.8x", sha512.Sum512(earlier)), earlier)
	})
	upgraded.Store(true)

	p.cache = t.TempDir() // as on a build server
	if p.npm(t, "ci"); hasServer() {
		t.Error("npm ci did not get the edition in the lock file")
	}
	if p.npm(t, "install", server.URL+npm.Path); !hasServer() {
		t.Error("npm install did not get the new edition")
	}
}

func TestOnlyTheNewestEditionsAreKept(t *testing.T) {
	n := nodetest.Start(t)
	n.Write(func(tx *storage.Tx) error {
		for i := range 2 * (tarballs.Kept + 1) {
			if err := tarballs.Keep(tx, fmt.Sprint(i/2), []byte("tarball")); err != nil {
				return err
			}
		}
		return nil
	})
	n.WantCount(tarballs.Kept, `SELECT count(*) FROM sdk_tarballs`)
	n.WantCount(0, `SELECT count(*) FROM sdk_tarballs WHERE id = '0'`)
}

// earlierEdition has the same name and version as the package, and no code.
func earlierEdition(t *testing.T) []byte {
	t.Helper()
	manifest := testenv.Must(os.ReadFile(filepath.Join(testenv.Root(t), "sdk", "package.json")))
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	header := tar.Header{Name: "package/package.json", Size: int64(len(manifest)), Mode: 0o644}
	err := archive.WriteHeader(&header)
	testenv.Must(archive.Write(manifest))
	if err := errors.Join(err, archive.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}
