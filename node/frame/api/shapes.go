package api

// Success answers a delete.
type Success struct {
	Success bool `json:"success"`
}

// List is all of something that an account has few of.
type List[T any] struct {
	Data []T `json:"data"`
}

// ShowAll never returns nil, which would be null in JSON.
func ShowAll[Stored, Shown any](stored []Stored, show func(Stored) Shown) []Shown {
	shown := make([]Shown, len(stored))
	for i, item := range stored {
		shown[i] = show(item)
	}
	return shown
}
