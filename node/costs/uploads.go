package costs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"tapline/node/costs/costfile"
	"tapline/node/frame/change"
	"tapline/node/frame/refusal"
	"tapline/node/frame/upload"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/costs"
	"tapline/storage/money"
)

const maxRows = 5000 // of one JSON body

// Rows is the JSON body of an upload.
type Rows struct {
	Costs []Row `json:"costs" openapi:"required" jsonschema:"Up to 5,000. They are stored together or not at all."`
}

// ComponentName names it in the OpenAPI document.
func (Rows) ComponentName() string { return "CostUpload" }

// Row is one cost.
type Row struct {
	Date        string      `json:"date" openapi:"required" jsonschema:"The day, as YYYY-MM-DD."`
	LastDate    string      `json:"last_date" jsonschema:"The last day of a period, over which the cost is spread evenly."`
	Network     string      `json:"network" jsonschema:"Such as meta, google, tiktok or apple_search_ads. Required, unless the query has it."`
	AdAccount   string      `json:"ad_account" jsonschema:"Keeps apart the campaigns of one name in several ad accounts."`
	Campaign    string      `json:"campaign" jsonschema:"The campaign's name. It or campaign_id is required."`
	CampaignID  string      `json:"campaign_id" jsonschema:"The network's id of the campaign, by which some installs know it."`
	Adgroup     string      `json:"adgroup" jsonschema:"The ad group or ad set."`
	AdgroupID   string      `json:"adgroup_id" jsonschema:"The network's id of the ad group."`
	Creative    string      `json:"creative" jsonschema:"The ad."`
	CreativeID  string      `json:"creative_id" jsonschema:"The network's id of the ad."`
	App         string      `json:"app" jsonschema:"An app's id, name, bundle id or package name."`
	Country     string      `json:"country" jsonschema:"A two-letter code."`
	Cost        *sentAmount `json:"cost" openapi:"required" jsonschema:"In units of the currency, from 0."`
	Currency    string      `json:"currency" jsonschema:"An ISO 4217 code. The default is the account's."`
	Impressions int64       `json:"impressions" jsonschema:"As the network counted them."`
	Clicks      int64       `json:"clicks" jsonschema:"As the network counted them."`
}

// ComponentName names it in the OpenAPI document.
func (Row) ComponentName() string { return "CostRow" }

// sentAmount is a number of units, or the same in quotes, as the networks' own APIs give it.
type sentAmount float64

// UnmarshalJSON leaves it to the row's check to refuse what is no amount.
func (a *sentAmount) UnmarshalJSON(text []byte) error {
	number, err := strconv.ParseFloat(strings.Trim(string(text), `"`), 64)
	if *a = sentAmount(number); err != nil {
		*a = -1
	}
	return nil
}

// sender is what an upload is checked against.
type sender struct {
	Options
	account accounts.Account
	apps    appFinder
	now     storage.Time
}

func (s *Service) senderOf(ctx context.Context, actor change.Actor, options Options) (from sender, err error) {
	if err := s.replica.Cluster.CatchUp(ctx); err != nil {
		return from, err
	}
	q := s.replica.DB.Reader(ctx)
	from = sender{Options: options, now: s.replica.Now()}
	if from.account, err = accounts.ByID(q, actor.AccountID); err != nil {
		return from, err
	}
	if from.apps, err = findApps(q, actor.AccountID); err != nil {
		return from, err
	}
	err = from.tidy(from.apps, from.now)
	return from, err
}

// importFile tells hold of the memory that it is about to take.
func (s *Service) importFile(ctx context.Context, actor change.Actor, data []byte, o Options, hold func(int) error) (Report, error) {
	from, err := s.senderOf(ctx, actor, o)
	if err != nil {
		return Report{}, err
	} else if err := hold(upload.MemoryFactor * len(data)); err != nil {
		return Report{}, err
	}
	// A small file can take much memory too, if it is a workbook or its costs are spread over years.
	if err := s.importing.Acquire(ctx, 1); err != nil {
		return Report{}, err
	}
	defer s.importing.Release(1)
	file, err := costfile.Open(data, from.Options.Options)
	if err != nil {
		return Report{}, err
	} else if err := hold(upload.MemoryFactor * max(0, file.Bytes-len(data))); err != nil {
		return Report{}, err
	}
	sent := costs.Upload{Scope: o.scope(costs.SameRows)}
	if file.Exporter != "" {
		sent.Scope = o.scope(costs.SameCampaigns)
	}
	reading, err := file.Read(&sent, costfile.Account{Now: from.now, AppID: from.apps.id})
	if err != nil {
		return Report{}, err
	} else if err := hold(sent.MemoryToPlan()); err != nil {
		return Report{}, err
	}
	return s.store(ctx, actor, &sent, Report{DryRun: o.DryRun, Rows: reading.Rows, Notes: reading.Notes})
}

// importRows blames a field by the path that pathOf gives its row.
func (s *Service) importRows(
	ctx context.Context, actor change.Actor, rows []Row, o Options, pathOf func(int) string, hold func(int) error,
) (Report, error) {
	from, err := s.senderOf(ctx, actor, o)
	if err != nil {
		return Report{}, err
	} else if len(rows) > maxRows {
		return Report{}, refusal.InvalidField("costs", "can hold %d at most; send more as a CSV file, or in several calls", maxRows)
	}
	sent := costs.Upload{Scope: o.scope(costs.SameRows)}
	for i, row := range rows {
		cost, err := from.check(row, pathOf(i))
		if err != nil {
			return Report{}, err
		} else if err := sent.Add(cost); err != nil {
			return Report{}, asRefusal(err)
		}
	}
	if err := hold(sent.MemoryToPlan()); err != nil {
		return Report{}, err
	}
	return s.store(ctx, actor, &sent, Report{DryRun: o.DryRun, Rows: len(rows)})
}

func (from *sender) check(row Row, path string) (c costs.Cost, err error) {
	name := costfile.Name
	c = costs.Cost{
		Date: cmp.Or(row.Date, from.From), LastDate: cmp.Or(row.LastDate, row.Date, from.To),
		Network: cmp.Or(networkNamed(row.Network), from.Network), AdAccount: cmp.Or(name(row.AdAccount), from.AdAccount),
		Campaign: cmp.Or(name(row.Campaign), from.Campaign), CampaignID: name(row.CampaignID),
		Adgroup: name(row.Adgroup), AdgroupID: name(row.AdgroupID), Creative: name(row.Creative), CreativeID: name(row.CreativeID),
		Country: costfile.Country(row.Country), Impressions: row.Impressions, Clicks: row.Clicks,
	}
	if err := checkPeriod(path+"date", c.Date, path+"last_date", c.LastDate, from.now); err != nil {
		return c, err
	} else if field, problem := problemOf(row, c); problem != "" {
		return c, refusal.InvalidField(path+field, "%s", problem)
	}
	if c.Amount, err = money.Parse(strconv.FormatFloat(float64(*row.Cost), 'g', -1, 64)); err != nil {
		return c, refusal.InvalidField(path+"cost", "%v", err)
	}
	if c.App, err = from.apps.check(path+"app", cmp.Or(row.App, from.App)); err != nil {
		return c, err
	}
	c.Currency, err = checkCurrency(path+"currency", cmp.Or(strings.TrimSpace(row.Currency), from.Currency, from.account.Currency))
	return c, err
}

func problemOf(row Row, c costs.Cost) (field, problem string) {
	outOfRange := fmt.Sprintf("must be a whole number from 0 to %d", int64(costs.MaxCount))
	switch {
	case c.Network == "":
		return "network", "is required"
	case c.Campaign == "" && c.CampaignID == "":
		return "campaign", "is required"
	case row.Cost == nil:
		return "cost", "is required"
	case row.Country != "" && c.Country == "":
		return "country", "must be a two-letter code, such as DE"
	case c.Impressions < 0 || c.Impressions > costs.MaxCount:
		return "impressions", outOfRange
	case c.Clicks < 0 || c.Clicks > costs.MaxCount:
		return "clicks", outOfRange
	}
	return "", ""
}

// asRefusal is for the limits of storage, which a caller can keep.
func asRefusal(err error) error {
	if errors.Is(err, costs.ErrManyDays) || errors.Is(err, costs.ErrLargePlan) || errors.Is(err, costs.ErrLongList) {
		return refusal.Invalid("Too much at once: %v", err)
	}
	return err
}
