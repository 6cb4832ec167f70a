package nodetest

import (
	"slices"
	"strings"

	"tapline/migrations"
	"tapline/storage"
	"tapline/testenv/apitest"
)

// Settle waits until everything that the node has answered is in its database,
// with all that follows from it, and fails the test if any of that went wrong.
func (n *Node) Settle() {
	n.t.Helper()
	if err := n.Cluster.Settle(n.t.Context()); err != nil {
		n.t.Fatal(err)
	}
	apitest.Eventually(n.t, "the backlog to be done", func() bool {
		return len(Rows[int64](n, `SELECT seq FROM backlog WHERE finished_at IS NULL AND error IS NULL LIMIT 1`)) == 0
	})
	if failures := Rows[string](n, `SELECT error FROM backlog WHERE error IS NOT NULL`); len(failures) > 0 {
		n.t.Fatalf("queued work failed: %q", failures)
	}
	if failures := Rows[string](n, `SELECT error FROM dead_letters`); len(failures) > 0 {
		n.t.Fatalf("dead letters: %q", failures)
	}
}

// Write runs fn in a transaction.
func (n *Node) Write(fn func(*storage.Tx) error) {
	n.t.Helper()
	if err := n.DB.Update(n.t.Context(), fn); err != nil {
		n.t.Fatal(err)
	}
}

// Count settles, then returns the number that a query selects.
func (n *Node) Count(query string, args ...any) int64 {
	n.t.Helper()
	n.Settle()
	return Rows[int64](n, query, args...)[0]
}

// Rows returns the answer to a query, without settling.
func Rows[T any](n *Node, query string, args ...any) []T {
	n.t.Helper()
	rows, err := storage.All[T](n.DB.Reader(n.t.Context()), query, args...)
	if err != nil {
		n.t.Fatal(err)
	}
	return rows
}

// Exec runs one statement.
func (n *Node) Exec(query string, args ...any) {
	n.t.Helper()
	n.Write(func(tx *storage.Tx) error {
		_, err := tx.Exec(query, args...)
		return err
	})
}

// WantCount checks what Count returns.
func (n *Node) WantCount(want int64, query string, args ...any) {
	n.t.Helper()
	if got := n.Count(query, args...); got != want {
		n.t.Errorf("%s is %d, want %d", query, got, want)
	}
}

// AwaitCount waits until Count returns a number.
func (n *Node) AwaitCount(want int64, query string, args ...any) {
	n.t.Helper()
	apitest.Eventually(n.t, query, func() bool { return n.Count(query, args...) == want })
}

// Lines settles, then returns each row as its values with | between them.
// columns are expressions with "; " between them.
func (n *Node) Lines(columns, from string, args ...any) []string {
	n.t.Helper()
	n.Settle()
	line := "coalesce(" + strings.ReplaceAll(columns, "; ", ", '') || '|' || coalesce(") + ", '') || ''"
	return Rows[string](n, "SELECT "+line+" FROM "+from, args...)
}

// WantRows checks what Lines returns.
func (n *Node) WantRows(columns, from string, want ...string) {
	n.t.Helper()
	if got := n.Lines(columns, from); !slices.Equal(got, want) {
		n.t.Errorf("%s of %s:\n got %q\nwant %q", columns, from, got, want)
	}
}

// QueueUpgrade runs the INSERT that ends a migration again, so that its queued work meets the test's rows.
func (n *Node) QueueUpgrade(migration string) {
	n.t.Helper()
	all := migrations.All()
	script := all[slices.IndexFunc(all, func(m migrations.Migration) bool { return m.Name == migration })].SQL
	_, task, _ := strings.Cut(script, "\nINSERT")
	n.Exec("INSERT" + task)
}
