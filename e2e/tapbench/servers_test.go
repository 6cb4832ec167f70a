package tapbench

import (
	"database/sql"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"tapline/e2e/harness"
	"tapline/storage"
	"tapline/testenv"
	"tapline/testenv/apitest"
)

const storeURL = "https://play.google.com/store/apps/details?id=com.orchard.app"

const nginxConfig = `daemon off; worker_processes auto; pid nginx.pid; error_log stderr;
events { worker_connections 1024; }
http {
	access_log access.log; keepalive_requests 100000000;
	server { listen %s; return 302 %s; }
}`

func startNginx(b *testing.B) (url string) {
	dir, address := b.TempDir(), harness.FreeAddress(b)
	writeFile(b, filepath.Join(dir, "nginx.conf"), fmt.Sprintf(nginxConfig, address, storeURL))
	return startServer(b, exec.Command(testenv.Program(b, "nginx", "/usr/sbin/nginx"), "-p", dir, "-c", "nginx.conf"), address)
}

func startServer(b *testing.B, server *exec.Cmd, address string) (url string) {
	server.Stderr = os.Stderr
	if err := server.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = server.Process.Signal(syscall.SIGTERM); _ = server.Wait() })
	apitest.Eventually(b, "the server to listen", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
	return "http://" + address
}

func settings(b *testing.B) []string {
	city, asn := geoDatabases(b)
	return []string{"GEO_DB=" + city, "ASN_DB=" + asn, "RATE_LIMIT_IP=0", "HOURLY_CRON=off", "DAILY_CRON=off"}
}

func startNode(b *testing.B) *harness.Node {
	node := harness.NewNode(b, "tapline", settings(b)...)
	node.Start()
	seed(b, node)
	return node
}

func seed(b *testing.B, node *harness.Node) {
	createLinks(node.Client(node.Seed().APIKey))
	node.Phone().With("X-Forwarded-For", visitorNetwork(0).Addr().String()).Get(harness.LinkPath).Want(http.StatusFound)
	drain(b, node)
	if node.Count(`SELECT count(*) FROM clicks WHERE city NOTNULL AND asn NOTNULL`) != 1 {
		b.Fatal("taps are not being located")
	}
}

func createLinks(owner apitest.Client) {
	for i := range linkCount {
		owner.Post("links", fmt.Sprintf(`{"slug":"link%d","target":"https://orchard.example/%[1]d"}`, i)).Want(http.StatusCreated)
	}
}

func drain(b *testing.B, node *harness.Node) {
	apitest.Eventually(b, "the outbox to drain", func() bool { return node.Status().OutboxPending == 0 })
	node.AwaitCaughtUp()
}

// fillHistory copies a stopped node's clicks into the 90 days before now, each
// with its own id and address.
func fillHistory(b *testing.B, node *harness.Node, count int64) {
	db, err := sql.Open("sqlite3", filepath.Join(node.Dir, storage.FileName)+"?_sync=off&_cache_size=-500000")
	if err != nil {
		b.Fatal(err)
	}
	defer db.Close()
	var copied string
	err = db.QueryRow(`SELECT group_concat(name) FROM pragma_table_info('clicks') WHERE name NOT IN ('seq', 'id', 'clicked_at', 'ip_hash')`).Scan(&copied)
	const span = 90 * 24 * time.Hour
	if err == nil {
		_, err = db.Exec(`WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?1)
			INSERT INTO clicks (id, clicked_at, ip_hash, `+copied+`)
			SELECT printf('00%022d', i), ?2 + i * ?3 / ?1, randomblob(length(ip_hash)), `+copied+`
			FROM n CROSS JOIN clicks ON seq = 1 + i % 10000`, count, time.Now().Add(-span).UnixMilli(), span.Milliseconds())
	}
	if err != nil {
		b.Fatal(err)
	}
}

// databaseBytes leaves out the WAL, whose size does not grow with the database.
func databaseBytes(node *harness.Node) float64 {
	return float64(node.Count(`SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`))
}

func writeFile(b *testing.B, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		b.Fatal(err)
	}
}
