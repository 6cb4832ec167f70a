package courier

import "net"

// PublicDialer reaches only addresses on the internet, whatever WEBHOOK_ALLOW_PRIVATE says.
func PublicDialer() *net.Dialer { return &net.Dialer{Control: refusePrivate} }
