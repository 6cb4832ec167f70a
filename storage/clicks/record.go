package clicks

import (
	"encoding/binary"
	"errors"
)

// A tap's record in the outbox is written by hand, because CBOR's reflection
// was a fourteenth of a node's time. It is three lists, each led by its length:
// numbers, numbers that may be absent, and texts. This is a stored format: add
// a field only at the end of a list, where an older release skips it.

var errDamagedRecord = errors.New("the tap's record is damaged")

func (t *Tap) numbers() [3]*int64 {
	return [...]*int64{&t.AccountID, (*int64)(&t.ClickedAt), &t.LinkSeq}
}

func (t *Tap) optionalNumbers() [4]**int64 {
	return [...]**int64{&t.OSMajor, &t.OSMinor, &t.ASN, &t.BotScore}
}

func (t *Tap) texts(ipHash *string) [34]*string {
	p := &t.LinkParams
	return [...]*string{
		&t.ID, &t.LinkSlug, (*string)(&t.LinkKind), (*string)(&t.Source),
		(*string)(&t.DeviceType), (*string)(&t.OS), (*string)(&t.Browser), (*string)(&t.DeviceModel),
		(*string)(&t.Lang), (*string)(&t.AcceptLanguage), (*string)(&t.UserAgent),
		ipHash, (*string)(&t.IPRaw), (*string)(&t.Country), (*string)(&t.Region), (*string)(&t.City), (*string)(&t.ASOrg),
		(*string)(&t.Referrer), (*string)(&t.ForwardedQuery), (*string)(&t.RoutingRule),
		(*string)(&t.UTMSource), (*string)(&t.UTMMedium), (*string)(&t.UTMCampaign), (*string)(&t.UTMTerm), (*string)(&t.UTMContent),
		&p.DeepLink, &p.Label, &p.Campaign, &p.Adgroup, &p.Creative, &p.Tracker, &p.Referrer, &p.Network,
		(*string)(&t.AdClicks),
	}
}

// AppendRecord adds the tap's record to data.
func (t *Tap) AppendRecord(data []byte) []byte {
	ipHash := string(t.IPHash)
	numbers, optional, texts := t.numbers(), t.optionalNumbers(), t.texts(&ipHash)
	data = binary.AppendVarint(data, int64(len(numbers)))
	for _, number := range numbers {
		data = binary.AppendVarint(data, *number)
	}
	data = binary.AppendVarint(data, int64(len(optional)))
	for _, number := range optional {
		if *number == nil {
			data = binary.AppendVarint(data, 0)
		} else {
			data = binary.AppendVarint(binary.AppendVarint(data, 1), **number)
		}
	}
	data = binary.AppendVarint(data, int64(len(texts)))
	for _, text := range texts {
		data = append(binary.AppendVarint(data, int64(len(*text))), *text...)
	}
	return data
}

// ReadRecord fills an empty tap from what AppendRecord wrote.
func (t *Tap) ReadRecord(data []byte) error {
	var ipHash string
	numbers, optional, texts := t.numbers(), t.optionalNumbers(), t.texts(&ipHash)
	r := recordReader{data: data, text: string(data)}
	for i := range r.length() {
		if number := r.number(); i < len(numbers) {
			*numbers[i] = number
		}
	}
	for i := range r.length() {
		if r.number() == 0 {
			continue
		}
		if number := r.number(); i < len(optional) {
			*optional[i] = &number
		}
	}
	for i := range r.length() {
		size := r.length()
		if r.at += size; i < len(texts) {
			*texts[i] = r.text[r.at-size : r.at]
		}
	}
	if ipHash != "" {
		t.IPHash = []byte(ipHash)
	}
	return r.err
}

// recordReader gives zeros for what is damaged, and notes the error.
type recordReader struct {
	data []byte
	text string // the same bytes, which the tap's texts share
	at   int
	err  error
}

func (r *recordReader) number() int64 {
	number, size := binary.Varint(r.data[r.at:])
	if size <= 0 {
		r.err = errDamagedRecord
		return 0
	}
	r.at += size
	return number
}

// length is of a text or a list, so it cannot exceed the bytes that are left.
func (r *recordReader) length() int {
	length := r.number()
	if length < 0 || length > int64(len(r.data)-r.at) {
		r.err = errDamagedRecord
		return 0
	}
	return int(length)
}
