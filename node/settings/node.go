package settings

import (
	"errors"
	"log/slog"
	"net"
	"strconv"
)

// Node is one process.
type Node struct {
	HTTPAddr    string     `env:"HTTP_ADDR" default:"127.0.0.1:8787" help:"Where links, the API and the dashboard are served."`
	OutboxMaxMB int64      `env:"OUTBOX_MAX_MB" default:"1024" help:"How much a node may hold for the primary. Past it, taps still redirect and are not counted."`
	Offline     bool       `env:"OFFLINE" help:"Call no outside service whose URL is not set explicitly."`
	LogLevel    slog.Level `env:"LOG_LEVEL" default:"info" help:"debug, info, warn or error. Taps are logged at debug."`
	LogFormat   string     `env:"LOG_FORMAT" default:"text" enum:"text,json" help:"text or json."`
}

func (n *Node) complete(*Settings) error {
	return errors.Join(
		checkAddress("HTTP_ADDR", n.HTTPAddr),
		demand(n.OutboxMaxMB >= 1 && n.OutboxMaxMB <= 1<<20, "OUTBOX_MAX_MB must be from 1 to 1048576"),
	)
}

// checkAddress passes an empty address.
func checkAddress(name, address string) error {
	_, port, err := net.SplitHostPort(address)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	return demand(address == "" || err == nil, "%s must be host:port, such as 127.0.0.1:8787, and not %q", name, address)
}
