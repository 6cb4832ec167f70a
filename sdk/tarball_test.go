package sdk

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"math"
	"testing"
	"testing/fstest"

	"tapline/testenv"
)

func TestTheSameFilesAlwaysMakeTheSameBytes(t *testing.T) {
	const digest = "3a0de2de9ae718ca75c1d7f5483af0bd"
	for _, tooling := range []string{"", `"devDependencies": {"eslint": "9"}, "scripts": {},`} {
		files := fstest.MapFS{
			"package.json":    {Data: []byte(`{` + tooling + `"exports": {"types": "a", "default": "b"}}`)},
			"server/index.js": {Data: bytes.Repeat([]byte("export {};\n"), 20_000)},
		}
		packed := testenv.Must(pack(files))
		if got := fmt.Sprintf("%.16x", sha256.Sum256(packed)); got != digest {
			t.Errorf("the digest is %s, so every project would see a new package", got)
		}
		archive := tar.NewReader(testenv.Must(gzip.NewReader(bytes.NewReader(packed))))
		name, manifest := testenv.Must(archive.Next()).Name, string(testenv.Must(io.ReadAll(archive)))
		const want = "{\n  \"exports\": {\n    \"types\": \"a\",\n    \"default\": \"b\"\n  }\n}\n"
		if name != "package/package.json" || manifest != want {
			t.Errorf("the first file is %s:\n%s", name, manifest)
		}
	}
}

func TestGzipReadsWhatIsStored(t *testing.T) {
	for _, size := range []int{1, math.MaxUint16, math.MaxUint16 + 1, 2 * math.MaxUint16} {
		content := bytes.Repeat([]byte("abcdefg"), size)[:size]
		read, err := io.ReadAll(testenv.Must(gzip.NewReader(bytes.NewReader(gzipStored(content)))))
		if err != nil || !bytes.Equal(read, content) {
			t.Errorf("%d bytes came back as %d: %v", size, len(read), err)
		}
	}
}
