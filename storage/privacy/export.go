package privacy

import (
	"encoding/json"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/links"
	"tapline/storage/money"
	"tapline/storage/retention"
)

// Row is a table's exported columns.
type Row = map[string]any

// How a column reads, where its stored form would mean nothing to a person.
var (
	timeColumns  = strings.Fields("day created_at_client sent_at_client client_click_time")
	jsonColumns  = strings.Fields("metadata link_params forwarded_query screens fraud_flags asa_attribution")
	moneyColumns = strings.Fields("revenue revenue_base")
)

// Export returns, by table, the rows that are tied to some of the person's
// subjects, each once and oldest first.
func (p *Person) Export(q storage.Querier, tables retention.Catalog, of ...retention.Subject) (map[string][]Row, error) {
	conditions, values := map[string][]string{}, map[string][]any{}
	if err := p.eachTie(tables, func(table retention.Table, tie retention.Tie, rows retention.Rows) error {
		if tie.Effect != retention.Unlink && slices.Contains(of, tie.To) {
			condition, args := rows.SQL()
			conditions[table.Name], values[table.Name] = append(conditions[table.Name], condition), append(values[table.Name], args...)
		}
		return nil
	}); err != nil {
		return nil, err
	}
	exported := map[string][]Row{}
	for name, alternatives := range conditions {
		table, _ := tables.Find(name)
		columns := slices.DeleteFunc(table.AllColumns(), func(column string) bool {
			return column == table.AccountColumn() || slices.Contains(table.Unexported.Names(), column)
		})
		// A union, unlike OR, is sure to use each tie's index.
		selection := `SELECT ` + strings.Join(columns, ", ") + ` FROM ` + name + ` WHERE `
		query := selection + strings.Join(alternatives, ` UNION `+selection)
		if slices.Contains(columns, table.Age) {
			query = `WITH own AS MATERIALIZED (` + query + `) SELECT * FROM own ORDER BY ` + table.Age
		}
		rows, err := storage.Maps(q, query, values[name]...)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			exported[name] = append(exported[name], readable(row))
		}
	}
	return exported, nil
}

// ReferralLink returns the link that credits a customer, or nil.
func ReferralLink(q storage.Querier, accountID int64, customerID string) (Row, error) {
	rows, err := storage.Maps(q, `SELECT slug, campaign, click_count, created_at, deleted_at FROM links
		WHERE user_id = ? AND referrer_customer_id = ?`, accountID, customerID)
	if len(rows) == 0 {
		return nil, err
	}
	return readable(rows[0]), err
}

func readable(row Row) Row {
	for column, value := range row {
		number, isNumber := value.(int64)
		text, isText := value.(string)
		switch {
		case column == "seq" || strings.HasSuffix(column, "_seq"):
			delete(row, column)
		case isNumber && (strings.HasSuffix(column, "_at") || slices.Contains(timeColumns, column)):
			row[column] = storage.Time(number)
		case isNumber && slices.Contains(moneyColumns, column):
			row[column] = money.Amount(number)
		case isText && column == "ua_raw":
			row[column] = clicks.Agents.Unpack(storage.Text(text))
		case isText && column == "accept_language":
			row[column] = clicks.Languages.Unpack(storage.Text(text))
		case column == "link_kind" && text == "":
			row[column] = links.Permanent
		case isText && column == "link_params":
			var params clicks.LinkParams
			_ = json.Unmarshal([]byte(text), &params) // it was stored from this type
			params.Referrer = ""                      // another customer's id
			row[column] = params
		case isText && slices.Contains(jsonColumns, column) && json.Valid([]byte(text)):
			row[column] = storage.JSON(text)
		}
	}
	return row
}
