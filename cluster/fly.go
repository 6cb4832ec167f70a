package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	lookupTimeout = 2 * time.Second
	answerLife    = 250 * time.Millisecond
	// Two equal answers further apart than this say nothing of the time between.
	maxLookupGap = 15 * time.Second
)

// FlyPeers finds an app's machines in Fly's private DNS. Stopped machines are
// listed too: one of them may hold the cluster.
type FlyPeers struct {
	App, Machine string
	Port         string // the same on every machine
	Resolver     *net.Resolver
	// Settle is how long a list must stay the same before it is believed to be
	// whole. Fly promises no time within which its DNS is current.
	Settle time.Duration

	mu           sync.Mutex
	addresses    []string
	err          error
	asked, since time.Time
}

// NewResolver asks only the DNS server at address.
func NewResolver(address string) *net.Resolver {
	return &net.Resolver{PreferGo: true, Dial: func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, address)
	}}
}

// Address is a name, since a machine that moves to another host keeps its id
// and gets a new IP address.
func (f *FlyPeers) Address(machine string) string {
	return net.JoinHostPort(machine+".vm."+f.App+".internal", f.Port)
}

// Peers implements Discovery. A list that lacks this machine is stale, so it
// never settles.
func (f *FlyPeers) Peers(ctx context.Context) (PeerList, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if time.Since(f.asked) > answerLife {
		addresses, err := f.lookUp(ctx)
		if err != nil || !slices.Equal(addresses, f.addresses) || time.Since(f.asked) > maxLookupGap {
			f.since = time.Now()
		}
		f.addresses, f.err, f.asked = addresses, err, time.Now()
	}
	settled := slices.Contains(f.addresses, f.Address(f.Machine)) && f.asked.Sub(f.since) >= f.Settle
	return PeerList{Addresses: f.addresses, Settled: settled}, f.err
}

func (f *FlyPeers) lookUp(ctx context.Context) (addresses []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	name := "all.vms." + f.App + ".internal."
	records, err := f.Resolver.LookupTXT(ctx, name)
	for entry := range strings.SplitSeq(strings.Join(records, ","), ",") {
		if idAndRegion := strings.Fields(entry); len(idAndRegion) > 0 {
			addresses = append(addresses, f.Address(idAndRegion[0]))
		}
	}
	if len(addresses) == 0 {
		return nil, fmt.Errorf("%s lists no machine: %w", name, cmp.Or(err, errors.New("the answer is empty")))
	}
	slices.Sort(addresses)
	return slices.Compact(addresses), nil
}
