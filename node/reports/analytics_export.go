package reports

import "tapline/storage"

// Span returns the window's first moment, and the first after it.
func (w Window) Span() (from, until storage.Time) { return w.edges[0], w.edges[len(w.edges)-1] }

// Columns names the cells of the query's rows, even if it has none.
func (query Query) Columns() []string { return query.layout(nil).columns }
