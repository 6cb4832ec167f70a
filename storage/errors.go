package storage

import (
	"errors"
	"fmt"
)

var (
	// ErrNotFound is what One returns for a query with no rows.
	ErrNotFound = errors.New("not found")

	// ErrUnavailable marks a failure that a later try, perhaps on another
	// node, may not meet.
	ErrUnavailable = errors.New("unavailable")

	// ErrNotPrimary means that nothing was written, because this node does not lead.
	ErrNotPrimary = fmt.Errorf("%w: this node is not the primary", ErrUnavailable)

	// ErrOutcomeUnknown means that leadership ended with the entry in flight:
	// every node will hold all of the write, or none of it.
	ErrOutcomeUnknown = fmt.Errorf("%w: the primary changed during the write", ErrUnavailable)

	// ErrStaleEntry is Apply's answer to an entry that was computed on an
	// older state. Every node skips it.
	ErrStaleEntry = fmt.Errorf("%w: the write was overtaken by another", ErrUnavailable)

	// ErrDiverged means that this replica cannot follow the log and needs a copy.
	ErrDiverged = errors.New("this replica differs from the primary")
)
