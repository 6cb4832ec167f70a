package imports_test

import (
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/pagetest"
)

func TestOneLargeFileIsImportedAtATime(t *testing.T) {
	testenv.Slow(t, "stores megabytes")
	n, _, owner := pagetest.Orchard(t)
	const path, contentType = "/dashboard/orchard/import", "multipart/form-data; boundary=edge"
	form := func(padding int) string {
		return "--edge\r\nContent-Disposition: form-data; name=\"file\"; filename=\"links.csv\"\r\n\r\nslug,target\nplums,https://orchard.example/plums\n" +
			strings.Repeat(strings.Repeat(" ", 1023)+"\n", padding>>10) + "\r\n--edge--\r\n"
	}
	upload := func(padding int) int {
		return owner.With("Content-Type", contentType).Do(http.MethodPost, path, form(padding)).Status
	}
	stalled, err := net.Dial("tcp", n.Addr)
	if err != nil {
		t.Fatal(err)
	}
	defer stalled.Close()
	fmt.Fprintf(stalled, "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Type: %s\r\nContent-Length: %d\r\n", path, contentType, 64<<20)
	for _, cookie := range owner.Cookies {
		fmt.Fprintf(stalled, "Cookie: %s=%s\r\n", cookie.Name, cookie.Value)
	}
	// It is more than the sockets' buffers hold, so the node has read 4 MB when this returns.
	large := form(20 << 20)
	fmt.Fprint(stalled, "\r\n", large[:len(large)-100])

	if small, large := upload(0), upload(5<<20); small != http.StatusOK || large != http.StatusServiceUnavailable {
		t.Errorf("beside a large upload, a small one got %d and a large one %d", small, large)
	}
	stalled.Close()
	apitest.Eventually(t, "the next large file to be taken", func() bool { return upload(5<<20) == http.StatusOK })
}
