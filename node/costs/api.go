package costs

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"tapline/node/costs/costfile"
	"tapline/node/frame/api"
	"tapline/node/frame/api/openapi"
	"tapline/node/frame/refusal"
	"tapline/node/frame/table"
	"tapline/storage"
	"tapline/storage/costs"
)

var (
	dryRun = api.Parameter{Name: "dry_run", Description: "true says what would happen, and changes nothing.", Takes: openapi.Flag()}

	uploadQuery = []api.Parameter{
		dryRun,
		{
			Name: "replace", Takes: openapi.Choice(scopeNames...),
			Description: "Which stored costs of the same days go: those that a row overlaps, those of the upload's campaigns, " +
				"or all of its network. The default is campaigns for a network's export, and otherwise rows.",
		},
		{Name: "network", Description: "The ad network, if the body does not show it."},
		{Name: "from", Description: "The first day, if the body has no dates.", Takes: openapi.Formatted("date")},
		{Name: "to", Description: "The last day, if the body has no dates.", Takes: openapi.Formatted("date")},
		{Name: "currency", Description: "An ISO 4217 code, if the body has none."},
		{Name: "campaign", Description: "The campaign of every row, if the body names none."},
		{Name: "ad_account", Description: "Keeps apart the campaigns of one name in several ad accounts."},
		{Name: "app", Description: "The id, name, bundle id or package name of the app that the costs are for."},
		{Name: "dates", Description: "How to read 01/02/2027 in a file.", Takes: openapi.Choice(table.DayFirst, table.MonthFirst)},
		{Name: "decimal", Description: "A file's decimal mark, if only 1,234 and the like show it.", Takes: openapi.Choice("point", "comma")},
		{Name: "encoding", Description: "That of a file which is not Unicode, such as windows-1252."},
		{Name: "sheet", Description: "The name of a workbook's sheet."},
		{
			Name: "column", Takes: openapi.List(openapi.Text()),
			Description: "HEADER=FIELD reads a file's column as a field, and HEADER= drops it. Can be repeated.",
		},
	}

	selectionQuery = []api.Parameter{
		{Name: "from", Description: "The first day.", Takes: openapi.Formatted("date")},
		{Name: "to", Description: "The last day.", Takes: openapi.Formatted("date")},
		{Name: "network", Description: "Only this ad network."},
		{Name: "campaign", Description: "Only the campaign with this name or id in the costs."},
		{Name: "ad_account", Description: "Only this ad account."},
		{Name: "app", Description: "Only the app with this id, name, bundle id or package name."},
	}
	deleteQuery = append([]api.Parameter{dryRun}, selectionQuery...)
)

func (s *Service) routes() []api.Route {
	byDay := api.Parameter{Name: "by", Description: "day gives each day of a campaign by itself.", Takes: openapi.Choice("campaign", "day")}
	return []api.Route{{
		Method: http.MethodPost, Path: "costs", Access: api.ServerKey, OnlyReads: isDryRun, Query: uploadQuery,
		Summary: "Store ad costs, in place of those of the same days. The body is JSON rows, or a CSV or .xlsx file, bare or in a form",
		Request: Rows{}, Consumes: []string{"text/csv", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"},
		MaxFileBytes: table.MaxBytes, Response: Report{}, Handle: s.postCosts,
	}, {
		Method: http.MethodGet, Path: "costs", Access: api.ServerKey, Query: append([]api.Parameter{byDay}, selectionQuery...),
		Summary:  "List the stored costs by network and campaign, in the currency that they were sent in",
		Response: api.List[Stored]{}, Handle: s.getCosts,
	}, {
		Method: http.MethodDelete, Path: "costs", Access: api.AccountKey, Query: deleteQuery,
		Summary: "Delete the costs that the query selects, which must narrow them somehow", Response: Deletion{}, Handle: s.deleteCosts,
	}, {
		Method: http.MethodGet, Path: "cost-mappings", Access: api.ServerKey,
		Summary: "List the campaigns that costs are mapped to, by network and name", Response: api.List[costs.Mapping]{},
		Handle: func(call *api.Call) (any, error) {
			all, err := costs.MappingsOf(s.replica.DB.Reader(call.Context()), call.Account.ID)
			return api.List[costs.Mapping]{Data: all}, err
		},
	}, {
		Method: http.MethodPut, Path: "cost-mappings", Access: api.ServerKey,
		Summary: "Count a campaign's past and later costs under a campaign of the reports", Request: NewMapping{}, Response: costs.Mapping{},
		Handle: func(call *api.Call) (any, error) { return s.setMap(call.Context(), call.Change("")) },
	}, {
		Method: http.MethodDelete, Path: "cost-mappings", Access: api.AccountKey, Summary: "Remove a mapping",
		Query: []api.Parameter{
			{Name: "network", Description: "The mapping's network. Required."},
			{Name: "cost_campaign", Description: "The mapping's cost_campaign. Required."},
		},
		Response: api.Success{}, Handle: s.deleteMapping,
	}}
}

// readDryRun also refuses what a route does not take: a misspelt dry_run must not store, nor a misspelt filter delete more.
func readDryRun(query url.Values, known []api.Parameter) (bool, error) {
	names := api.ShowAll(known, func(p api.Parameter) string { return p.Name })
	for name := range query {
		if !slices.Contains(names, name) {
			return false, refusal.Invalid("Unknown parameter %q; there are %s", storage.Cut(name, 60), strings.Join(names, ", "))
		}
	}
	if !query.Has("dry_run") {
		return false, nil
	}
	isDry, err := strconv.ParseBool(cmp.Or(query.Get("dry_run"), "true"))
	if err != nil {
		return false, refusal.InvalidField("dry_run", "must be true or false")
	}
	return isDry, nil
}

func isDryRun(call *api.Call) bool {
	isDry, _ := readDryRun(call.URL.Query(), uploadQuery) // the handler refuses it
	return isDry
}

// optionsIn takes a query's or a form's values.
func optionsIn(values url.Values) Options {
	get := func(name string) string { return strings.TrimSpace(values.Get(name)) }
	o := Options{Replace: get("replace"), Options: costfile.Options{
		Network: get("network"), From: get("from"), To: get("to"), Currency: get("currency"), Campaign: get("campaign"),
		AdAccount: get("ad_account"), App: get("app"), Dates: get("dates"), Decimal: get("decimal"),
		Encoding: get("encoding"), Sheet: get("sheet"),
	}}
	for line := range strings.Lines(strings.Join(values["column"], "\n")) {
		if line = strings.TrimSpace(line); line != "" {
			o.Columns = append(o.Columns, line)
		}
	}
	return o
}

// hinted adds to a file's refusal how to give the option that it asks for.
func hinted(err error, spell func(option string) string) error {
	refused, ok := errors.AsType[*refusal.Error](err)
	if !ok || refused.Field == "" || strings.HasPrefix(refused.Message, refused.Field+" ") {
		return err
	} else if refused.Field == "from" {
		return refusal.Invalid("%s (%s and %s)", refused.Message, spell("from"), spell("to"))
	}
	return refusal.Invalid("%s (%s)", refused.Message, spell(refused.Field))
}

func (s *Service) getCosts(call *api.Call) (any, error) {
	q, query := s.replica.DB.Reader(storage.Reports.For(call.Context(), call.Account.ID)), call.URL.Query()
	selection, err := readSelection(q, call.Account.ID, query.Get)
	if err != nil {
		return nil, err
	} else if !slices.Contains([]string{"", "campaign", "day"}, query.Get("by")) {
		return nil, refusal.InvalidField("by", "must be campaign or day")
	}
	totals, err := selection.Totals(q, call.Account.ID, query.Get("by") == "day")
	if err != nil {
		return nil, asRefusal(err)
	}
	matching, err := readMatching(q, call.Account.ID, s.replica.Now())
	return api.List[Stored]{Data: api.ShowAll(totals, matching.show)}, err
}

func (s *Service) deleteCosts(call *api.Call) (any, error) {
	query := call.URL.Query()
	isDry, err := readDryRun(query, deleteQuery)
	if err != nil {
		return nil, err
	}
	for _, p := range selectionQuery { // as a script's unset variable gives it
		if query.Has(p.Name) && costfile.Name(query.Get(p.Name)) == "" {
			return nil, refusal.InvalidField(p.Name, "is empty; leave it out to delete the costs of any")
		}
	}
	selection, err := readSelection(s.replica.DB.Reader(call.Context()), call.Account.ID, query.Get)
	if err != nil {
		return nil, err
	}
	return s.delete(call.Context(), call.Actor(), selection, isDry)
}

func (s *Service) deleteMapping(call *api.Call) (any, error) {
	return api.Success{Success: true}, s.removeMapping(call.Context(), call.Actor(), call.URL.Query())
}
