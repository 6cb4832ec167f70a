package domains

import (
	"cmp"
	"context"
	"errors"
	"net"
	"slices"

	"tapline/node/frame/hosts"
)

// resolver ends each name with a dot, so that no search domain is tried.
type resolver struct{ *net.Resolver }

// newResolver asks server, or with "" the system's.
func newResolver(server string) resolver {
	dial := func(ctx context.Context, network, system string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, cmp.Or(server, system))
		if err == nil { // the resolver does not watch ctx while it waits for an answer
			context.AfterFunc(ctx, func() { _ = conn.Close() })
		}
		return conn, err
	}
	return resolver{&net.Resolver{PreferGo: true, StrictErrors: true, Dial: dial}}
}

func (r resolver) hasText(ctx context.Context, name, value string) (bool, error) {
	texts, err := r.LookupTXT(ctx, name+".")
	return slices.Contains(texts, value), unlessAbsent(err)
}

// pointsTo reports whether a name is a CNAME of a target, or has no address but
// the targets', as it does where a DNS host flattens its CNAME.
func (r resolver) pointsTo(ctx context.Context, name string, targets []string) (bool, error) {
	targets = slices.DeleteFunc(slices.Compact(targets), func(target string) bool { return target == "" })
	alias, err := r.LookupCNAME(ctx, name+".")
	if err != nil {
		return false, unlessAbsent(err)
	} else if slices.Contains(targets, hosts.Name(alias)) {
		return true, nil
	}
	theirs, err := r.LookupHost(ctx, name+".")
	if err != nil {
		return false, unlessAbsent(err)
	}
	for _, target := range targets {
		ours, err := r.LookupHost(ctx, target+".")
		if unlessAbsent(err) != nil {
			return false, err
		}
		theirs = slices.DeleteFunc(theirs, func(address string) bool { return slices.Contains(ours, address) })
	}
	return len(theirs) == 0, nil
}

// unlessAbsent drops the error of a name that has no such record, which is an answer.
func unlessAbsent(err error) error {
	if failure, ok := errors.AsType[*net.DNSError](err); ok && failure.IsNotFound {
		return nil
	}
	return err
}
