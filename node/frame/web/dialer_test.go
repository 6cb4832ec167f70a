package web

import (
	"net/netip"
	"strings"
	"testing"
)

// Nothing is dialled here.
func TestWhichAddressesArePublic(t *testing.T) {
	for want, addresses := range map[bool]string{
		true: "93.184.216.34 172.32.0.1 100.128.0.1 2606:4700::1111 ::ffff:93.184.216.34 64:ff9b::5db8:d822",
		false: `127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.1 198.18.0.1
			224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::ffff:127.0.0.1 ::10.0.0.1 fe80::1%eth0 fdaa::3 fec0::1 ff02::1
			64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1:: 2001::1`,
	} {
		for address := range strings.FieldsSeq(addresses) {
			if isPublic(netip.MustParseAddr(address)) != want {
				t.Errorf("isPublic(%s) is not %t", address, want)
			}
		}
	}
}
