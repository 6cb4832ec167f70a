package node

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"tapline/cluster"
	"tapline/node/admin"
)

// The operations of `tapline sql` and `tapline cluster`.
var (
	SQLOp         = admin.Op[string, Table]{Name: "sql"}
	VerifyOp      = admin.Op[admin.None, cluster.Verification]{Name: "cluster-verify"}
	RemoveOp      = admin.Op[string, admin.None]{Name: "cluster-remove"}
	TransferOp    = admin.Op[string, string]{Name: "cluster-transfer"}
	RecoverOp     = admin.Op[bool, cluster.Recovery]{Name: "cluster-recover"}
	DeadLettersOp = admin.Op[int, []cluster.DeadLetter]{Name: "dead-letters"}
	ReplayOp      = admin.Op[[]int64, cluster.Replay]{Name: "dead-letters-replay"}
)

const maxTableRows = 1_000_000

// Table is a query's answer. Its values are SQLite's, with blobs in hex.
type Table struct {
	Columns []string
	Rows    [][]Cell
}

// Cell is one value, as JSON.
type Cell = json.RawMessage

func (n *Node) addOperations() error {
	SQLOp.Serve(n.admin, n.inspect)
	VerifyOp.Serve(n.admin, func(ctx context.Context, _ admin.None) (cluster.Verification, error) {
		return n.Cluster.Verify(ctx)
	})
	RemoveOp.Serve(n.admin, func(ctx context.Context, id string) (admin.None, error) {
		return admin.None{}, n.Cluster.Remove(ctx, id)
	})
	TransferOp.Serve(n.admin, n.Cluster.Transfer)
	RecoverOp.Serve(n.admin, n.Cluster.Recover)
	DeadLettersOp.Serve(n.admin, n.Cluster.DeadLetters)
	ReplayOp.Serve(n.admin, n.Cluster.ReplayDeadLetters)
	n.background(n.windDown)
	return nil
}

func (n *Node) inspect(ctx context.Context, query string) (table Table, err error) {
	err = n.DB.Inspect(ctx, query, func(columns []string, row []any) error {
		if len(table.Rows) == maxTableRows {
			return fmt.Errorf("the answer has over %d rows: add a LIMIT", maxTableRows)
		} else if table.Columns == nil {
			table.Columns = slices.Clone(columns)
		}
		cells := make([]Cell, len(row))
		for i, value := range row {
			switch v := value.(type) {
			case []byte:
				value = hex.EncodeToString(v)
			case float64:
				if math.IsInf(v, 0) {
					value = fmt.Sprint(v)
				}
			}
			if cells[i], err = json.Marshal(value); err != nil {
				return err
			}
		}
		table.Rows = append(table.Rows, cells)
		return nil
	})
	return table, err
}
