package costfile

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/width"

	"tapline/node/frame/refusal"
	"tapline/node/frame/table"
	"tapline/storage"
	"tapline/storage/costs"
	"tapline/storage/money"
)

// This file reads the fields of one row.

// badCell takes an error that is worded to follow the value.
func (r *reader) badCell(row table.Record, field field, err error) *refusal.Error {
	return refusal.Invalid("Line %d: %s %q %v", row.Line, r.Header.Cells[r.columns[field]], storage.Cut(r.cell(row, field), 60), err)
}

// supplied returns a row's own name for a field, or what the caller gave for a file that has no such column.
func (r *reader) supplied(row table.Record, field field, given string) string {
	if !r.has(field) {
		return given
	} else if given != "" {
		r.note("The "+Fields()[field]+" that you gave is not used, since the file has the column %q.", r.Header.Cells[r.columns[field]])
	}
	return nameIn(r.cell(row, field))
}

func (r *reader) readNetwork(row table.Record, c *costs.Cost) error {
	if c.Network = r.supplied(row, network, r.options.Network); r.has(network) && c.Network == "" {
		return errors.New("the row names no network")
	} else if c.Network = cmp.Or(c.Network, r.Exporter); c.Network == "" {
		return refusal.Invalid("The file does not show which ad network it is from. Give the network, such as meta or google").About("network")
	}
	c.AdAccount = cmp.Or(r.options.AdAccount, r.idIn(row, adAccount))
	return nil
}

func (r *reader) idIn(row table.Record, field field) string {
	if !r.has(field) {
		return ""
	}
	id, isDamaged := idIn(r.cell(row, field))
	if isDamaged {
		r.note("A spreadsheet has rounded ids, as on line %d, so those are not used.", row.Line)
	}
	return id
}

func (r *reader) readNames(row table.Record, c *costs.Cost) error {
	c.Adgroup, c.Creative = nameIn(r.cell(row, adgroup)), nameIn(r.cell(row, creative))
	c.CampaignID, c.AdgroupID, c.CreativeID = r.idIn(row, campaignID), r.idIn(row, adgroupID), r.idIn(row, creativeID)
	switch c.Campaign = r.supplied(row, campaign, r.options.Campaign); {
	case c.Campaign != "" || c.CampaignID != "":
		return nil
	case r.has(campaign) || r.has(campaignID):
		return errors.New("the row names no campaign")
	}
	return refusal.Invalid("No column is known to hold the campaign; %s. Export it with the campaign's name, "+
		"or give the campaign that all its rows are of", r.DescribeHeader()).About("campaign")
}

func (r *reader) amountIn(row table.Record) (money.Amount, string, error) {
	cell := r.cell(row, cost)
	if row.Notes[r.columns[cost]].Uncomputed {
		return 0, "", r.badCell(row, cost, errors.New("is a formula without its value; open the workbook and save it again"))
	} else if isNothing(cell) {
		return 0, "", nil
	}
	amount, unit, err := ParseAmount(cell, r.spelling.mark)
	if errors.Is(err, ErrAmbiguousAmount) {
		return 0, "", r.badCell(row, cost, fmt.Errorf("%w. Give the decimal mark, point or comma", err)).About("decimal")
	} else if err != nil {
		return 0, "", r.badCell(row, cost, err)
	}
	return amount, unit, nil
}

func (r *reader) readFigures(row table.Record, c *costs.Cost) (err error) {
	var unit string
	if c.Amount, unit, err = r.amountIn(row); err != nil {
		return err
	}
	if r.cell(row, cost) == "" && r.Exporter == "" {
		r.note("Line %d has no cost, which counts as 0.", row.Line)
	}
	code := strings.ToUpper(width.Fold.String(nameIn(r.cell(row, currency))))
	c.Currency, err = AgreedCurrency(code, r.costUnit, r.stated.currency, unit, r.options.Currency)
	if errors.Is(err, ErrNoCurrency) && c.Amount == 0 && r.sum.Currency != "" { // an empty cell has no symbol
		c.Currency, err = r.sum.Currency, nil
	}
	if errors.Is(err, ErrNoCurrency) {
		return refusal.Invalid("The file does not say which currency line %d is in. Give the currency, such as USD", row.Line).About("currency")
	} else if err != nil {
		return refusal.Invalid("Line %d: %v", row.Line, err).About("currency")
	}
	r.sum.Currency = c.Currency
	if c.Impressions, err = r.countIn(row, impressions); err == nil {
		c.Clicks, err = r.countIn(row, clickCount)
	}
	return err
}

func (r *reader) countIn(row table.Record, field field) (int64, error) {
	if isNothing(r.cell(row, field)) {
		return 0, nil
	}
	count, err := table.ParseCount(r.cell(row, field))
	if err == nil && count > costs.MaxCount {
		err = errors.New("is too large")
	}
	if err != nil {
		return 0, r.badCell(row, field, err)
	}
	return count, nil
}

func (r *reader) readPlace(row table.Record, c *costs.Cost) error {
	if name := nameIn(r.cell(row, country)); name != "" {
		if c.Country = Country(name); c.Country == "" {
			r.note("Costs in a country that is not known, such as %q, count under none.", name)
		}
	}
	name := nameIn(r.cell(row, app))
	if c.App = r.options.App; c.App != "" || name == "" {
		return nil
	}
	if c.App = r.account.AppID(name); c.App == "" {
		r.note("Costs of an app that the account lacks, such as %q, count under none.", name)
	}
	return nil
}
