package links

import (
	"time"

	"tapline/storage"
)

// DomainGrace is how long a removed or moved domain lasts. It is also how long a new
// one may wait for its certificate, and a failed one for its owner.
const DomainGrace = 7 * 24 * time.Hour

// DomainStatus is how far a domain has come. Removal leaves it as it was, for a restore.
type DomainStatus string

// The last three serve links.
const (
	DomainPending DomainStatus = "pending_validation"
	DomainIssuing DomainStatus = "issuing_certificate"
	DomainFailed  DomainStatus = "failed"
	DomainReady   DomainStatus = "ready"
	DomainActive  DomainStatus = "active"
	DomainMoved   DomainStatus = "moved"
)

// Domain is an account's own host name for its links.
type Domain struct {
	Seq         int64        `db:"seq"`
	ID          string       `db:"id"`
	AccountID   int64        `db:"user_id"`
	Hostname    string       `db:"hostname"`
	Status      DomainStatus `db:"status"`
	StatusAt    storage.Time `db:"status_at"`
	Records     []DNSRecord  `db:"dns_records,json"`
	Problem     storage.Text `db:"problem"`
	Requested   bool         `db:"requested"`
	CreatedAt   storage.Time `db:"created_at"`
	CheckedAt   storage.Time `db:"checked_at"`
	ActivatedAt storage.Time `db:"activated_at"`
	ChosenAt    storage.Time `db:"chosen_at"`
	RemovedAt   storage.Time `db:"removed_at"`
}

// DNSRecord is something for a domain's owner to publish.
type DNSRecord struct {
	Purpose string `json:"purpose"` // ownership, certificate or routing
	Type    string `json:"type"`
	Name    string `json:"name"`
	Value   string `json:"value"`
}

// Serves reports whether the domain answers for links. A removed one still does.
func (d Domain) Serves() bool {
	return d.Status == DomainReady || d.Status == DomainActive || d.Status == DomainMoved
}

// Holds reports whether the name is proven the account's. Until one claim holds it, any account may add one.
func (d Domain) Holds() bool { return d.Status == DomainIssuing || d.Serves() }

// Prints reports whether the domain can be the canonical one.
func (d Domain) Prints() bool { return d.Status == DomainActive && d.RemovedAt == 0 }

// Waits reports whether the domain is waiting for its owner's DNS records.
func (d Domain) Waits() bool {
	return d.Status != DomainActive && d.Status != DomainFailed && d.RemovedAt == 0
}

// DeleteAt is the end of the domain's grace, or zero if it is in none.
func (d Domain) DeleteAt() storage.Time {
	switch {
	case d.RemovedAt != 0:
		return d.RemovedAt.Add(DomainGrace)
	case d.Status == DomainMoved:
		return d.StatusAt.Add(DomainGrace)
	}
	return 0
}
