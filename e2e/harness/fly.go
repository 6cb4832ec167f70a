package harness

import (
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/miekg/dns"
)

// FlySettle is the DISCOVERY_SETTLE of a FlyApp.
const FlySettle = 2 * time.Second

const flyDomain = "orchard.internal."

// FlyApp is machines that find each other through a DNS server that answers as
// Fly's does. Each has a loopback address of its own.
type FlyApp struct {
	*Cluster
	// Listings counts the times that the machines were asked for.
	Listings atomic.Int64

	env      []string
	mu       sync.Mutex
	machines []machine
	shown    func(id string) bool
}

type machine struct {
	id, region string
	ip         net.IP
}

// NewFlyApp returns an app with no machines. Settings are NAME=value.
func NewFlyApp(t testing.TB, env ...string) *FlyApp {
	t.Helper()
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.Close() })
	app := &FlyApp{Cluster: &Cluster{t: t, Network: newNetwork(t)}, env: append([]string{
		"FLY_APP_NAME=orchard", "CLUSTER_SECRET=" + Secret, "TRUSTED_PROXIES=",
		"DISCOVERY_DNS=" + socket.LocalAddr().String(), "DISCOVERY_SETTLE=" + FlySettle.String(),
	}, env...)}
	go func() { _ = dns.ActivateAndServe(nil, socket, dns.HandlerFunc(app.answer)) }() // until the socket closes
	return app
}

// Machine creates one, named by its id, and does not start it.
func (a *FlyApp) Machine(id, region string) *Node {
	a.t.Helper()
	n := NewNode(a.t, id, slices.Concat(a.env, []string{"FLY_MACHINE_ID=" + id, "FLY_REGION=" + region})...)
	a.Nodes = append(a.Nodes, n)
	a.mu.Lock()
	a.machines = append(a.machines, machine{id: id, region: region})
	a.mu.Unlock()
	a.Move(n)
	return n
}

// Move gives a stopped machine a new address, as a change of host does.
func (a *FlyApp) Move(n *Node) {
	ip := net.IPv4(127, byte(1+rand.IntN(254)), byte(rand.IntN(256)), byte(1+rand.IntN(254)))
	n.Env = append(n.Env, "FLY_PRIVATE_IP="+ip.String())
	a.mu.Lock()
	defer a.mu.Unlock()
	a.machines[slices.IndexFunc(a.machines, func(m machine) bool { return m.id == n.Name })].ip = ip
}

// Destroy kills a machine and takes it out of the DNS. Its volume stays.
func (a *FlyApp) Destroy(n *Node) {
	n.Kill()
	a.Nodes = a.Others(n)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.machines = slices.DeleteFunc(a.machines, func(m machine) bool { return m.id == n.Name })
}

// ListOnly makes the list of machines stale: it holds these and no others.
func (a *FlyApp) ListOnly(ids ...string) {
	a.show(func(id string) bool { return slices.Contains(ids, id) })
}

// ListAll undoes ListOnly.
func (a *FlyApp) ListAll() { a.show(nil) }

func (a *FlyApp) show(shown func(string) bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.shown = shown
}

func (a *FlyApp) answer(w dns.ResponseWriter, request *dns.Msg) {
	a.mu.Lock()
	defer a.mu.Unlock()
	question, reply := request.Question[0], new(dns.Msg).SetReply(request)
	reply.Authoritative = true
	header := dns.RR_Header{Name: question.Name, Rrtype: question.Qtype, Class: dns.ClassINET}
	var listed []string
	for _, m := range a.machines {
		if question.Qtype == dns.TypeA && question.Name == m.id+".vm."+flyDomain {
			reply.Answer = append(reply.Answer, &dns.A{Hdr: header, A: m.ip})
		}
		if a.shown == nil || a.shown(m.id) {
			listed = append(listed, fmt.Sprintf("%s %s", m.id, m.region))
		}
	}
	if question.Qtype == dns.TypeTXT && question.Name == "all.vms."+flyDomain {
		a.Listings.Add(1)
		reply.Answer = append(reply.Answer, &dns.TXT{Hdr: header, Txt: []string{strings.Join(listed, ",")}})
	}
	_ = w.WriteMsg(reply) // the asker tries again
}
