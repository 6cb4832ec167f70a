package workbook

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
)

const (
	maxTagBytes = 1 << 20 // a cell holds 32,767 characters
	// The library keeps some 50 bytes for each of the shared texts, and for each run of a rich one.
	maxTexts = 3_000_000
)

// tag is what stands between one < and the next: a tag, and the text after it.
type tag []byte

// scan passes over a part, if there is one, many times as fast as encoding/xml, which is left the few tags
// that matter. It also refuses a part that is cut short, or that would take the library too much memory.
func (p parts) scan(name string, see func(tag) error) error {
	if p[name] == nil {
		return nil
	}
	part, err := p[name].Open()
	if err != nil {
		return errDamaged
	}
	defer part.Close()
	tags, texts := bufio.NewScanner(part), 0
	tags.Buffer(make([]byte, 64<<10), maxTagBytes)
	tags.Split(atTags)
	for tags.Scan() {
		t := tag(tags.Bytes())
		if t.is("si") || t.is("r") || t.is("rPh") {
			texts++
		}
		if texts > maxTexts {
			return errTooRich
		} else if err := see(t); err != nil {
			return err
		}
	}
	if errors.Is(tags.Err(), bufio.ErrTooLong) {
		return errTooRich
	} else if tags.Err() != nil {
		return errDamaged
	}
	return nil
}

func atTags(data []byte, atEnd bool) (advance int, token []byte, err error) {
	if i := bytes.IndexByte(data, '<'); i >= 0 {
		return i + 1, data[:i], nil
	} else if atEnd && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}

// is reports whether the tag opens an element, in any namespace.
func (t tag) is(name string) bool {
	start := 0
	for i, c := range t {
		if c == ':' {
			start = i + 1
		} else if c <= ' ' || c == '>' || c == '/' {
			return string(t[start:i]) == name
		}
	}
	return false
}

// attributes are keyed by their names without a namespace.
func (t tag) attributes() map[string]string {
	attributes, _ := t.decode()
	return attributes
}

func (t tag) decode() (attributes map[string]string, text string) {
	attributes = map[string]string{}
	decoder := xml.NewDecoder(bytes.NewReader(append([]byte{'<'}, t...)))
	token, _ := decoder.RawToken() // a bad tag has no attributes
	if start, ok := token.(xml.StartElement); ok {
		for _, attribute := range start.Attr {
			attributes[attribute.Name.Local] = attribute.Value
		}
	}
	token, _ = decoder.RawToken()
	if data, ok := token.(xml.CharData); ok {
		text = string(data)
	}
	return attributes, text
}

// rawText is the text after the tag, with its entities as they are.
func (t tag) rawText() []byte {
	return bytes.TrimSpace(t[bytes.IndexByte(t, '>')+1:])
}
