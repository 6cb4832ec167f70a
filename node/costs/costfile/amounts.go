package costfile

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"tapline/storage/money"
)

var decimalMarks = map[string]byte{"point": '.', "comma": ','}

var (
	// ErrAmbiguousAmount is worded to follow the value, as ParseAmount's other errors are.
	ErrAmbiguousAmount = errors.New("could have thousands or decimals after its mark")

	errNoAmount = errors.New("is not an amount such as 1234.56")
	errNegative = errors.New("is below zero; take a credit off the cost that it is for")

	dressedAmount = regexp.MustCompile(`^([^\d.,]*)([\d.,](?:.*[\d.,])??)([^\d.,]*\.?)$`)
	scientific    = regexp.MustCompile(`^\d(?:[.,]\d+)?[eE][-+]?\d+$`)
	// Indian numbers have groups of two before the last.
	groupedNumber = regexp.MustCompile(`^(?:\d*|[1-9]\d{0,2}(?:_\d{3})+|[1-9]\d?(?:_\d\d)+_\d{3})(?:\.\d*)?$`)
)

// isNothing is true of what exports write for a figure that they do not have.
func isNothing(cell string) bool { return strings.Trim(cell, "-–— ") == "" }

func isSymbol(r rune) bool { return unicode.Is(unicode.Sc, r) }

// ParseAmount reads an amount, and the currency's code or symbol beside it. mark is the decimal mark, or 0 if it is not known.
func ParseAmount(cell string, mark byte) (amount money.Amount, unit string, err error) {
	number, unit, err := undress(cell)
	if err != nil {
		return 0, "", err
	}
	if scientific.MatchString(number) {
		amount, err = money.Parse(strings.Replace(number, ",", ".", 1))
		return amount, unit, err
	}
	shown, isAmbiguous := markShown(number)
	if isAmbiguous && mark == 0 {
		return 0, "", ErrAmbiguousAmount
	} else if !isAmbiguous {
		mark = shown
	}
	plain := strings.Map(func(r rune) rune {
		switch {
		case r == rune(mark):
			return '.'
		case unicode.IsSpace(r) || strings.ContainsRune(".,'’", r):
			return '_'
		}
		return r
	}, number)
	if !groupedNumber.MatchString(plain) || strings.Contains(number, "_") || plain == "." {
		return 0, "", errNoAmount
	}
	amount, err = money.Parse(strings.ReplaceAll(plain, "_", ""))
	return amount, unit, err
}

// undress parts a number from the currency before or after it.
func undress(cell string) (number, unit string, err error) {
	if strings.Trim(cell, "0123456789.,") == "" { // most are, and the pattern is slow
		return cell, "", nil
	}
	parts := dressedAmount.FindStringSubmatch(width.Fold.String(cell))
	if parts == nil {
		return "", "", errNoAmount
	}
	unit = strings.ToUpper(strings.Join(strings.Fields(strings.Trim(parts[1]+parts[3], ".'")), ""))
	switch {
	case strings.ContainsAny(unit, "-−("):
		return "", "", errNegative
	case unit != "" && !money.IsCurrency(unit) && currenciesOf[unit] == "":
		return "", "", errNoAmount
	}
	return parts[2], unit, nil
}

// markShown returns the decimal mark that a number gives away, or 0. Only one such as 1,234 can be read in two ways.
func markShown(number string) (mark byte, isAmbiguous bool) {
	last := strings.LastIndexAny(number, ".,")
	if last < 0 {
		return 0, false
	}
	mark = number[last]
	whole, isThree := number[:last], len(number)-last-1 == 3
	switch {
	case strings.IndexByte(whole, mark) >= 0: // it groups, so the other one is the decimal mark
		return '.' + ',' - mark, false
	case isThree && len(whole) >= 1 && len(whole) <= 3 && whole[0] != '0':
		return 0, true
	}
	return mark, false
}

// currenciesOf has what each symbol can stand for.
var currenciesOf = map[string]string{
	"€": "EUR", "£": "GBP", "₹": "INR", "₩": "KRW", "₽": "RUB", "₺": "TRY", "₪": "ILS", "₫": "VND", "฿": "THB", "₴": "UAH", "₱": "PHP",
	"₦": "NGN", "円": "JPY", "ZŁ": "PLN", "KČ": "CZK", "RP": "IDR", "RM": "MYR", "US$": "USD", "R$": "BRL", "A$": "AUD", "AU$": "AUD",
	"C$": "CAD", "CA$": "CAD", "NZ$": "NZD", "HK$": "HKD", "MX$": "MXN", "NT$": "TWD", "S$": "SGD", "CN¥": "CNY", "JP¥": "JPY",
	"¥": "JPY CNY", "元": "CNY TWD", "KR": "SEK NOK DKK ISK", "$": "USD AUD CAD NZD HKD SGD TWD MXN ARS CLP COP BRL UYU DOP",
}

// currenciesFor returns the currencies that a code or a symbol can stand for.
func currenciesFor(unit string) []string {
	if money.IsCurrency(unit) {
		return []string{unit}
	}
	return strings.Fields(currenciesOf[unit])
}

// ErrNoCurrency means that the units leave the currency open.
var ErrNoCurrency = errors.New("the currency is not known")

// AgreedCurrency returns the one currency that fits all the codes and symbols, of which some may be empty.
func AgreedCurrency(units ...string) (string, error) {
	var fitting []string
	first := ""
	for _, unit := range units {
		if unit == "" || unit == first {
			continue
		}
		possible := currenciesFor(unit)
		if len(possible) == 0 {
			return "", errors.New("the currency " + unit + " is no ISO 4217 code, such as EUR or USD")
		} else if first == "" {
			first, fitting = unit, possible
			continue
		}
		fitting = slices.DeleteFunc(fitting, func(code string) bool { return !slices.Contains(possible, code) })
		if len(fitting) == 0 {
			return "", errors.New("the currency is given as " + first + ", and as " + unit)
		}
	}
	if len(fitting) != 1 {
		return "", ErrNoCurrency
	}
	return fitting[0], nil
}
