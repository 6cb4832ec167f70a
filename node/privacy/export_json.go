package privacy

import (
	"bytes"
	"encoding/json"
	"io"
)

// jsonWriter writes a document piece by piece. After an error it writes nothing.
type jsonWriter struct {
	out       io.Writer
	encoded   *bytes.Buffer
	encoder   *json.Encoder
	needComma bool
	err       error
}

func newJSONWriter(out io.Writer) *jsonWriter {
	w := &jsonWriter{out: out, encoded: new(bytes.Buffer)}
	w.encoder = json.NewEncoder(w.encoded)
	w.encoder.SetEscapeHTML(false)
	return w
}

func (w *jsonWriter) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

func (w *jsonWriter) write(text []byte) {
	if w.err == nil {
		_, w.err = w.out.Write(text)
	}
}

func (w *jsonWriter) item(text []byte, needComma bool) {
	if w.needComma {
		w.write([]byte{','})
	}
	w.write(text)
	w.needComma = needComma
}

func (w *jsonWriter) encode(v any) []byte {
	w.encoded.Reset()
	w.fail(w.encoder.Encode(v))
	return bytes.TrimSpace(w.encoded.Bytes())
}

// open begins an object or a list.
func (w *jsonWriter) open(bracket byte) { w.item([]byte{bracket}, false) }

func (w *jsonWriter) close(bracket byte) {
	w.write([]byte{bracket})
	w.needComma = true
}

func (w *jsonWriter) key(name string) { w.item(append(w.encode(name), ':'), false) }

func (w *jsonWriter) value(v any) { w.item(w.encode(v), true) }

// members adds a struct's fields to the open object.
func (w *jsonWriter) members(v any) {
	if object := w.encode(v); w.err == nil {
		w.item(object[1:len(object)-1], true)
	}
}
