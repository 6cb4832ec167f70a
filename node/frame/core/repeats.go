package core

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"sync/atomic"
)

type repeatKey struct{}

type repeatable struct {
	request  []byte
	commands atomic.Int32
}

// Repeatable returns a context whose commands have ids that follow from request. So if the same
// request comes again within cluster.CommandResultLife, they get their results and do not run.
// The handler must give the same commands in the same order, and make no secret outside them.
func Repeatable(ctx context.Context, request []byte) context.Context {
	return context.WithValue(ctx, repeatKey{}, &repeatable{request: request})
}

func commandID(ctx context.Context, name string) string {
	r, _ := ctx.Value(repeatKey{}).(*repeatable)
	if r == nil {
		return rand.Text()
	}
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%x %s %d", r.request, name, r.commands.Add(1))))
}
