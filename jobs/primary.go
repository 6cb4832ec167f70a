package jobs

import "context"

// WhilePrimary runs lead each time that this node becomes the primary, with a
// context that ends with that term or with ctx.
func WhilePrimary(ctx context.Context, leadership Leadership, lead func(term context.Context)) {
	for ctx.Err() == nil {
		primacy, err := leadership.AwaitPrimacy(ctx)
		if err != nil {
			return
		}
		term, end := context.WithCancel(ctx)
		stop := context.AfterFunc(primacy, end)
		lead(term)
		stop()
		end()
	}
}
