package privacy

import (
	"encoding/json"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/money"
	"tapline/storage/retention"
)

// Row is a table's exported columns.
type Row = map[string]any

// How a column reads, where its stored form would mean nothing to a person.
var (
	timeColumns  = strings.Fields("day created_at_client sent_at_client client_click_time")
	jsonColumns  = strings.Fields("metadata link_params forwarded_query screens fraud_flags asa_attribution ad_campaign")
	moneyColumns = strings.Fields("revenue revenue_base proceeds")
)

const adCampaign = `(SELECT json_object('network', c.network, 'campaign', c.campaign, 'adgroup', c.adgroup, 'creative', c.creative)
	FROM ad_campaigns c WHERE c.seq = ad_campaign_seq) AS ad_campaign`

// Each visits the person's rows in a table, each once and oldest first. If only
// is not empty, it is an SQL condition that they must meet.
func (p Person) Each(q storage.Querier, table retention.Table, visit func(Row) error, only string, onlyArgs ...any) error {
	key, order := table.KeyColumn(), table.KeyColumn()
	if slices.Contains(table.AllColumns(), table.Age) {
		order = table.Age
	}
	var alternatives []string
	var args []any
	for _, rows := range p.tiedRows(table) {
		condition, values := rows.Where(only, onlyArgs...).SQL()
		alternatives = append(alternatives, `SELECT `+order+` AS place, `+key+` AS own FROM `+table.Name+` WHERE `+condition)
		args = append(args, values...)
	}
	if len(alternatives) == 0 {
		return nil
	}
	columns := exportedColumns(table)
	if i := slices.Index(columns, "ad_campaign_seq"); i >= 0 {
		columns[i] = adCampaign
	}
	// A union, unlike OR, is sure to use each tie's index. Only the keys are sorted,
	// and the LIMIT keeps SQLite from dropping that order.
	visitReadable := func(row Row) error { return visit(readable(table.Name, row)) }
	return storage.EachMap(q, visitReadable, `WITH keys AS MATERIALIZED (`+strings.Join(alternatives, ` UNION ALL `)+`)
		SELECT `+strings.Join(columns, ", ")+` FROM (SELECT DISTINCT place, own FROM keys ORDER BY place, own LIMIT -1)
		CROSS JOIN `+table.Name+` ON `+key+` = own`, args...)
}

func exportedColumns(table retention.Table) []string {
	return slices.DeleteFunc(table.AllColumns(), func(column string) bool {
		return column == table.AccountColumn() || slices.Contains(table.Unexported.Names(), column)
	})
}

func isRowNumber(column string) bool { return column == "seq" || strings.HasSuffix(column, "_seq") }

func isTime(column string) bool {
	return strings.HasSuffix(column, "_at") || slices.Contains(timeColumns, column)
}

// ReferralLink returns the link that credits a customer, or nil.
func ReferralLink(q storage.Querier, accountID int64, customerID string) (Row, error) {
	rows, err := storage.Maps(q, `SELECT slug, campaign, click_count, created_at, deleted_at FROM links
		WHERE user_id = ? AND referrer_customer_id = ?`, accountID, customerID)
	if len(rows) == 0 {
		return nil, err
	}
	return readable("links", rows[0]), err
}

func readable(table string, row Row) Row {
	for column, value := range row {
		number, isNumber := value.(int64)
		text, isText := value.(string)
		switch {
		case isRowNumber(column):
			delete(row, column)
		case isNumber && isTime(column):
			row[column] = storage.Time(number)
		case isNumber && slices.Contains(moneyColumns, column):
			row[column] = money.Amount(number)
		case isText && column == "link_params":
			var params clicks.LinkParams
			_ = json.Unmarshal([]byte(text), &params) // it was stored from this type
			params.Referrer = ""                      // another customer's id
			row[column] = params
		case isText && slices.Contains(jsonColumns, column) && json.Valid([]byte(text)):
			row[column] = storage.JSON(text)
		case isText && table == "clicks":
			row[column] = clicks.ColumnText(column, text)
		}
	}
	return row
}
