package domains

import (
	"slices"

	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/links"
)

const (
	proofPrefix = "_tapline-ownership."

	unprovenProblem = "The name points here, which any account's could. " +
		"Publish the ownership record to show that it is this account's."
	lostProblem = "Another account has proven that the name is theirs."
)

// proofOf returns the record that only this claim asks for. A CNAME, and all
// that Fly asks for, is the same for every account.
func proofOf(d links.Domain) links.DNSRecord {
	name := proofPrefix + d.Hostname
	if i := slices.IndexFunc(d.Records, func(r links.DNSRecord) bool { return r.Name == name }); i >= 0 {
		return d.Records[i]
	}
	return links.DNSRecord{Purpose: ownership, Type: "TXT", Name: name, Value: d.ID}
}

// isProven reports whether a name is the claim's account's. Where only the
// operator makes accounts and no other wants the name, reaching this Tapline is enough.
func isProven(q storage.Querier, d links.Domain, seen observation) (bool, error) {
	if d.Holds() || seen.Proven {
		return true, nil
	}
	if !seen.SignupsClosed || !seen.PointsHere && !seen.Validated && !seen.Certified {
		return false, nil
	}
	account, err := accounts.ByID(q, d.AccountID)
	if err != nil || account.Tenant {
		return false, err
	}
	contested, err := links.DomainIsContested(q, d)
	return !contested, err
}
