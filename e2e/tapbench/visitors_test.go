package tapbench

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"testing"

	"github.com/maxmind/mmdbwriter"
	"github.com/maxmind/mmdbwriter/mmdbtype"
)

const (
	linkCount    = 1000
	networkCount = 20_000
	cityCount    = 2000
	visitCount   = 100_000
)

// visits returns requests from phones: half iPhones, and half Android phones
// with Chrome's client hints.
func visits() []string {
	random := rand.New(rand.NewPCG(1, 1))
	requests := make([]string, visitCount)
	for i := range requests {
		address := visitorNetwork(random.IntN(networkCount)).Addr().As4()
		address[3] = byte(random.Uint32())
		phone := fmt.Sprintf("User-Agent: Mozilla/5.0 (iPhone; CPU iPhone OS %d_%d like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "+
			"Version/%[1]d.%[2]d Mobile/15E148 Safari/604.1\r\n", 15+random.IntN(4), random.IntN(7))
		if i%2 == 0 {
			phone = fmt.Sprintf("User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/%d.0.0.0 Mobile Safari/537.36\r\n"+
				"Sec-CH-UA-Mobile: ?1\r\nSec-CH-UA-Model: \"Pixel %d\"\r\nSec-CH-UA-Platform-Version: \"%d.0.0\"\r\n",
				120+random.IntN(20), 4+random.IntN(6), 12+random.IntN(4))
		}
		requests[i] = fmt.Sprintf("GET /r/orchard/link%d HTTP/1.1\r\nHost: localhost\r\n%sAccept-Language: en-US,en;q=0.9\r\nX-Forwarded-For: %s\r\n\r\n",
			random.IntN(linkCount), phone, netip.AddrFrom4(address))
	}
	return requests
}

// visitorNetwork is only ever written in a header.
func visitorNetwork(i int) netip.Prefix {
	return netip.PrefixFrom(netip.AddrFrom4([4]byte{byte(20 + i%70), byte(i / 70), byte(i / 70 >> 8), 0}), 24)
}

// geoDatabases writes a city and an ASN database that know every visitor.
func geoDatabases(b *testing.B) (city, asn string) {
	named := func(format string, i int) mmdbtype.Map {
		return mmdbtype.Map{"names": mmdbtype.Map{"en": mmdbtype.String(fmt.Sprintf(format, i))}}
	}
	city = writeDatabase(b, "City", func(i int) mmdbtype.Map {
		i %= cityCount
		return mmdbtype.Map{
			"country":      mmdbtype.Map{"iso_code": []mmdbtype.String{"US", "DE", "BR", "IN", "JP"}[i%5]},
			"subdivisions": mmdbtype.Slice{named("Region %d", i%200)}, "city": named("City %d", i),
		}
	})
	asn = writeDatabase(b, "ASN", func(i int) mmdbtype.Map {
		return mmdbtype.Map{
			"autonomous_system_number":       mmdbtype.Uint32(64512 + i%500),
			"autonomous_system_organization": mmdbtype.String(fmt.Sprintf("Mobile Network %d", i%500)),
		}
	})
	return city, asn
}

func writeDatabase(b *testing.B, kind string, record func(network int) mmdbtype.Map) (path string) {
	tree, err := mmdbwriter.New(mmdbwriter.Options{DatabaseType: "Benchmark-" + kind})
	for i := 0; err == nil && i < networkCount; i++ {
		err = tree.Insert(&net.IPNet{IP: visitorNetwork(i).Addr().AsSlice(), Mask: net.CIDRMask(24, 32)}, record(i))
	}
	path = filepath.Join(b.TempDir(), kind+".mmdb")
	file, failed := os.Create(path)
	if err := errors.Join(err, failed); err != nil {
		b.Fatal(err)
	}
	_, err = tree.WriteTo(file)
	if err := errors.Join(err, file.Close()); err != nil {
		b.Fatal(err)
	}
	return path
}
