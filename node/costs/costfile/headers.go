package costfile

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/money"
)

// field is what a column holds.
type field int

const (
	cost field = iota
	currency
	date
	firstDate
	lastDate
	week
	month
	network
	adAccount
	campaign
	campaignID
	adgroup
	adgroupID
	creative
	creativeID
	app
	country
	impressions
	clickCount
	// In a network's export, these two are when a campaign runs, and not what the report covers.
	start
	end

	fieldCount
)

// headers has each field's names, the best first. The very first is what a caller calls the field.
// The languages are English, Japanese, German, French, Spanish, Portuguese, Italian, Dutch, Russian, Korean and Chinese.
var headers = [fieldCount]string{
	cost: `cost|` + metaCost + `|spend|local spend|total cost|total spend|total spent|ad spend|costs|spent|amount|費用|コスト|支出|kosten|ausgaben|
		coût|dépenses|coste|costo|gasto|custo|spesa|расходы|стоимость|비용|费用|花费|消耗`,
	currency:  `currency|account currency|` + googleCurrency + `|通貨|währung|devise|divisa|moneda|moeda|valuta|валюта|통화|货币|币种|幣別`,
	date:      `date|day|by day|日|日付|日別|tag|datum|jour|día|fecha|dia|data|giorno|dag|день|дата|일|날짜|日期|天|天數`,
	firstDate: `first_date|` + metaStart + `|date start`,
	lastDate: `last_date|reporting ends|date stop|レポート終了日|berichtsende|fin des rapports|fin del informe|término dos relatórios|
		encerramento dos relatórios|fine dei report|einde rapportage|дата окончания отчетности|보고 종료|报告结束日期|分析報告結束`,
	week:    `week|週|woche|semaine|semana|settimana|неделя|주|周`,
	month:   `month|月|monat|mois|mes|mês|mese|maand|месяц|월|月份`,
	network: `network|ad network|media source|source|utm source|channel`,
	adAccount: `ad_account|account id|ad account id|customer id|advertiser id|campaign group id|account name|ad account name|account|
		advertiser name|アカウントid|アカウント名|kontoname|nom du compte|nombre de la cuenta|nome da conta|nome account|계정 이름|账户名称`,
	campaign: `campaign|campaign name|utm campaign|キャンペーン名|キャンペーン|kampagnenname|name der kampagne|kampagne|nom de la campagne|campagne|
		nombre de la campaña|campaña|nome da campanha|campanha|nome della campagna|nome campagna|campagna|campagnenaam|название кампании|
		кампания|캠페인 이름|캠페인|广告系列名称|广告系列|推广系列名称|行銷活動名稱|廣告活動`,
	campaignID: `campaign_id|キャンペーンid|kampagnen-id|id de la campagne|identifiant de la campagne|id de la campaña|id de campaña|
		identificador de la campaña|id da campanha|identificação da campanha|id campagna|campagne-id|идентификатор кампании|캠페인 id|广告系列 id`,
	adgroup: `adgroup|ad group name|` + metaAdSet + `|ad set|広告グループ名|広告グループ|anzeigengruppe|groupe d'annonces|grupo de anuncios|
		grupo de anúncios|gruppo di annunci|advertentiegroep|группа объявлений|광고그룹|广告组名称|广告组|廣告群組`,
	adgroupID: `adgroup_id|ad set id|広告セットid|広告グループid`,
	creative: `creative|ad name|ad|creative name|広告名|広告の名前|name der anzeige|name der werbeanzeige|nom de la publicité|nombre del anuncio|
		nome do anúncio|nome dell'inserzione|advertentienaam|название объявления|광고 이름|广告名称|廣告名稱`,
	creativeID: `creative_id|ad id|広告id`,
	app:        `app|app id|app name`,
	country:    `country|country or region|country/region|country code|country/territory (user location)|国|land|pays|país|paese|страна|국가`,
	impressions: `impressions|impr.|impression|インプレッション|表示回数|impressionen|impresiones|impressões|impressioni|weergaven|vertoningen|
		показы|노출|노출수|展示次数|曝光次數`,
	clickCount: `clicks|link clicks|` + tikTokClicks + `|taps|clicks (all)|リンクのクリック|クリック数|クリック(すべて)|link-klicks|klicks|
		clics sur un lien|clics en el enlace|clics|cliques no link|cliques|clic sul link|clic|klikken|клики по ссылке|клики|링크 클릭|클릭수|
		链接点击量|点击次数|連結點擊次數`,
	start: `start date|start|from`,
	end:   `end date|end|to`,
}

// Names that also give a network away.
const (
	metaCost = `amount spent|消化金額|ausgegebener betrag|montant dépensé|importe gastado|valor usado|valor gasto|montante gasto|importo speso|
		besteed bedrag|сумма затрат|지출 금액|已花费金额|花費金額`
	metaStart = `reporting starts|レポート開始日|berichtsstart|berichtsbeginn|début des rapports|inicio del informe|início dos relatórios|
		inizio dei report|start rapportage|дата начала отчетности|보고 시작|报告开始日期|分析報告開始`
	metaAdSet = `ad set name|広告セット名|name der anzeigengruppe|nom de l'ensemble de publicités|nombre del conjunto de anuncios|
		nome do conjunto de anúncios|nome del gruppo di inserzioni|naam advertentieset|광고 세트 이름|廣告組合名稱`
	googleCurrency = `currency code|通貨コード|währungscode|code de la devise|code de devise|código de moneda|código da moeda|codice valuta|
		valutacode|код валюты|통화 코드|货币代码|貨幣代碼`
	tikTokClicks = `clicks (destination)|クリック(誘導先)|klicks (ziel)|clics (destination)|clics (destino)|cliques (destino)`
)

// marks are the headers that tell whose export a file is. Those under "" are other networks', whose exports look like these.
var marks = map[storage.Text]string{
	clicks.Meta:   metaCost + `|` + metaStart + `|` + metaAdSet + `|link clicks|campaign delivery|attribution setting`,
	clicks.Google: googleCurrency + `|impr.|avg. cpc|campaign type|cost / conv.|search impr. share|表示回数|平均クリック単価|キャンペーンの状態`,
	clicks.TikTok: tikTokClicks + `|by day|primary status|cpc (destination)|ctr (destination)|一級ステータス|cpc(誘導先)`,
	clicks.AppleSearchAds: `taps|ttr|avg cpt|average cpt|avg cpt bid|installs (total)|installs (tap-through)|campaign group id|
		search popularity (1-5)`,
	"": `swipe ups|paid impressions|ecpm|total spent|pin clicks`,
}

type naming struct {
	field field
	rank  int
}

var namings, networkOfMark = func() (map[string]naming, map[string]storage.Text) {
	namings, networks := map[string]naming{}, map[string]storage.Text{}
	for f, names := range headers {
		for rank, name := range strings.Split(names, "|") {
			namings[lettersOf(name)] = naming{field(f), rank + 1}
		}
	}
	for whose, names := range marks {
		for name := range strings.SplitSeq(names, "|") {
			networks[lettersOf(name)] = whose
		}
	}
	return namings, networks
}()

// Fields returns the names that a column can be read as.
func Fields() (names []string) {
	for _, list := range headers[:start] {
		name, _, _ := strings.Cut(list, "|")
		names = append(names, name)
	}
	return names
}

func lettersOf(header string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, storage.Fold(header))
}

var currencyAtEnd = regexp.MustCompile(`(?i)^(.+?)(?: in)?[ _(\[（]+([a-z]{3}|[a-z]{0,2}\p{Sc})[)\]）]?$`)

// readHeader returns what a header is known by, and the currency or symbol that it has after a name of the cost.
func readHeader(header string) (letters, unit string) {
	if parts := currencyAtEnd.FindStringSubmatch(strings.TrimSpace(header)); parts != nil {
		letters, unit = lettersOf(parts[1]), strings.ToUpper(parts[2])
		if n, known := namings[letters]; known && n.field == cost && (money.IsCurrency(unit) || strings.ContainsFunc(unit, isSymbol)) {
			return letters, unit
		}
	}
	return lettersOf(header), ""
}

// exporterOf returns the network with the most marks among the headers, or "".
func exporterOf(header []string) (exporter storage.Text, count int) {
	counts := map[storage.Text]int{}
	for _, cell := range header {
		letters, _ := readHeader(cell)
		if whose, isMark := networkOfMark[letters]; isMark {
			counts[whose]++
		}
	}
	for whose, n := range counts {
		if n > count {
			exporter, count = whose, n
		} else if n == count {
			exporter = ""
		}
	}
	isSpend := func(cell string) bool { return lettersOf(cell) == "spend" }
	if exporter == clicks.Google && slices.ContainsFunc(header, isSpend) || exporter != clicks.Google && counts[""] > 0 {
		return "", 0 // Microsoft's has Google's headers, but for that one
	}
	return exporter, count
}

// FieldsAmong returns, for each field of a cost in JSON, the best of the keys that name it.
func FieldsAmong(keys []string) map[string]string {
	// A header can hold a currency, as cost_usd does. Here that would be lost.
	keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool { _, known := namings[lettersOf(key)]; return !known })
	columns, found := choices{}.columnsOf(keys), map[string]string{}
	for _, f := range []struct {
		name string
		from field
	}{{"date", start}, {"date", firstDate}, {"last_date", end}} {
		if i := columns[f.from]; i >= 0 {
			found[f.name] = keys[i]
		}
	}
	for f, name := range fieldNames {
		if i := columns[f]; i >= 0 {
			found[name] = keys[i]
		}
	}
	return found
}

var fieldNames = Fields()
