package settings

import (
	"cmp"
	"errors"
	"net"
	"net/netip"
	"time"
)

const (
	flyClusterPort = "7700"
	// HTTP_ADDR's default, which Fly's proxy could not reach.
	loopbackHTTPAddr = "127.0.0.1:8787"
)

// Fly is what Fly.io tells a machine, and how its DNS is read.
type Fly struct {
	AppName   string        `name:"fly-app-name" env:"FLY_APP_NAME" help:"Set by Fly."`
	MachineID string        `name:"fly-machine-id" env:"FLY_MACHINE_ID" help:"Set by Fly. With FLY_APP_NAME, it turns on discovery and Fly's defaults."`
	PrivateIP string        `name:"fly-private-ip" env:"FLY_PRIVATE_IP" help:"Set by Fly. Peers are served there, on port 7700."`
	DNS       string        `name:"discovery-dns" env:"DISCOVERY_DNS" default:"[fdaa::3]:53" help:"The DNS server that lists the app's machines."`
	Settle    time.Duration `name:"discovery-settle" env:"DISCOVERY_SETTLE" default:"30s" help:"How long that list must stay the same before a cluster is founded or a member dropped."`
}

// Active reports whether this process runs on a Fly machine.
func (f *Fly) Active() bool { return f.AppName != "" && f.MachineID != "" }

func (f *Fly) complete(s *Settings) error {
	if !f.Active() {
		return nil
	}
	if s.Node.HTTPAddr == loopbackHTTPAddr {
		s.Node.HTTPAddr = "0.0.0.0:8787"
	}
	s.Cluster.Addr = cmp.Or(s.Cluster.Addr, net.JoinHostPort(cmp.Or(f.PrivateIP, "fly-local-6pn"), flyClusterPort))
	s.Hosts.PublicBaseURL = cmp.Or(s.Hosts.PublicBaseURL, "https://"+f.AppName+".fly.dev")
	if v := &s.Visitors; v.ClientIPHeader == "" && len(v.TrustedProxies) == 0 {
		// Only the proxy arrives over IPv4. The private network, where any app of
		// the organization could forge the header, is IPv6.
		v.ClientIPHeader, v.TrustedProxies = "Fly-Client-IP", []Network{Network(netip.PrefixFrom(netip.IPv4Unspecified(), 0))}
	}
	return errors.Join(
		demand(s.Cluster.Secret != "", "on Fly every machine needs the same CLUSTER_SECRET: "+
			"run `fly secrets set CLUSTER_SECRET=$(openssl rand -hex 32)`, and keep a copy"),
		checkAddress("DISCOVERY_DNS", f.DNS),
		demand(f.Settle >= time.Second, "DISCOVERY_SETTLE must be at least 1s"),
	)
}
