package ui

import "strconv"

// PageSize is the rows of one page of a table.
const PageSize = 50

const (
	pageParameter = "page"
	lastPage      = 1_000_000
)

// Paged is one page of a list. The template "pager" draws its links.
type Paged[T any] struct {
	Rows           []T
	First, Last    int    // the rows' numbers, from 1
	Previous, Next string // "" at either end
}

// Paginate reads the page that the visit asks for.
func Paginate[T any](v *Visit, read func(limit, offset int) ([]T, error)) (Paged[T], error) {
	number, _ := strconv.Atoi(v.Query(pageParameter))
	number = min(max(number, 1), lastPage)
	offset := (number - 1) * PageSize
	rows, err := read(PageSize+1, offset)
	page := Paged[T]{Rows: rows[:min(len(rows), PageSize)], First: offset + 1}
	page.Last = offset + len(page.Rows)
	if number > 1 {
		page.Previous = v.With(pageParameter, strconv.Itoa(number-1))
	}
	if len(rows) > PageSize {
		page.Next = v.With(pageParameter, strconv.Itoa(number+1))
	}
	return page, err
}

// PaginateAll pages a list that is short enough to have been read whole.
func PaginateAll[T any](v *Visit, all []T) Paged[T] {
	page, _ := Paginate(v, func(_, offset int) ([]T, error) { return all[min(offset, len(all)):], nil })
	return page
}
