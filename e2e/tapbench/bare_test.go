package tapbench

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"testing"

	"tapline/e2e/harness"
)

// bareAddress names the variable that turns this test program into a bare server.
const bareAddress = "TAPBENCH_BARE_ADDR"

// startBare runs net/http with nginx's fixed answer and no log, in a process of
// its own. No Go server that uses net/http can do better.
func startBare(b *testing.B) (url string) {
	address := harness.FreeAddress(b)
	bare := exec.Command(os.Args[0])
	bare.Env = append(os.Environ(), bareAddress+"="+address)
	return startServer(b, bare, address)
}

func serveBare(address string) {
	err := http.ListenAndServe(address, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", storeURL)
		w.WriteHeader(http.StatusFound)
	}))
	fmt.Fprintln(os.Stderr, err)
}
