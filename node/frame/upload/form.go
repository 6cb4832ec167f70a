// Package upload takes a file of rows from a request, within the memory that a node has.
package upload

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"

	"tapline/node/frame/refusal"
	"tapline/node/frame/table"
	"tapline/node/frame/ui"
	"tapline/node/frame/web/inflight"
)

const (
	maxBodyBytes = table.MaxBytes * 3 / 2 // a file that does not compress, in base64
	// The choices beside a file: two for each column of its header row.
	maxChoices, maxChoiceBytes = 10_000, 2 << 20
)

var (
	errNoFile    = refusal.Invalid("Choose a CSV file or an .xlsx workbook.").About("file")
	errManyParts = refusal.Invalid("The file has too many columns.")
)

// File is one that was chosen, or carried back from its preview.
type File struct {
	Data    []byte
	Carried bool
	endTurn func() // of a large one
}

// Finish lets the next large file in.
func (u *File) Finish() {
	if u.endTurn != nil {
		u.endTurn()
	}
}

// Receive reads the form as it arrives, so that the file is in memory once. The
// other fields go to PostForm.
func (u *File) Receive(v *ui.Visit) error {
	if v.ContentLength > maxBodyBytes {
		return table.ErrTooLarge
	}
	v.Body = http.MaxBytesReader(v.Writer, v.Body, maxBodyBytes)
	parts, err := v.MultipartReader()
	if err != nil {
		return errNoFile
	}
	err = u.readParts(v, parts)
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return table.ErrTooLarge
	} else if refused, ok := errors.AsType[*refusal.Error](err); ok {
		return refused
	} else if err != nil {
		return refusal.Invalid("The file did not arrive whole.")
	} else if u.Data == nil {
		return errNoFile
	}
	return nil
}

func (u *File) readParts(v *ui.Visit, parts *multipart.Reader) error {
	v.PostForm = url.Values{}
	choices := &io.LimitedReader{N: maxChoiceBytes}
	for range maxChoices {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a body that is cut short wraps it
			return nil
		} else if err != nil {
			return err
		}
		switch name := part.FormName(); {
		case name == "packed" && u.Data == nil:
			err = u.unpack(v, part)
		case name == "file" && u.Data == nil && part.FileName() != "":
			err = u.readFile(v, part)
		default:
			var value []byte
			choices.R = part
			if value, err = io.ReadAll(choices); choices.N == 0 {
				return errManyParts
			}
			v.PostForm.Add(name, string(value))
		}
		if err != nil {
			return err
		}
	}
	return errManyParts
}

func (u *File) unpack(v *ui.Visit, packed io.Reader) error {
	file, err := gzip.NewReader(base64.NewDecoder(base64.RawURLEncoding, packed))
	if errors.Is(err, inflight.ErrBusy) {
		return err
	} else if err != nil {
		return errNoFile
	}
	u.Carried = true
	return u.readFile(v, file)
}

func (u *File) readFile(v *ui.Visit, file io.Reader) (err error) {
	// Little may have arrived of what is unpacked here.
	if err := v.Hold(largeFile); err != nil {
		return err
	}
	if u.Data, err = io.ReadAll(io.LimitReader(file, largeFile)); err != nil || len(u.Data) < largeFile {
		return err
	}
	if u.endTurn, err = TakeTurn(len(u.Data)); err != nil {
		// A browser shows no answer until it has sent all.
		_, _ = io.Copy(io.Discard, io.LimitReader(file, table.MaxBytes))
		return err
	}
	u.Data, err = io.ReadAll(io.LimitReader(io.MultiReader(bytes.NewReader(u.Data), file), table.MaxBytes+1))
	return err
}

// Pack returns the file as the field "packed" of a form, which carries it back.
func (u *File) Pack() (string, error) {
	var packed strings.Builder
	text := base64.NewEncoder(base64.RawURLEncoding, &packed)
	w := gzip.NewWriter(text)
	_, err := w.Write(u.Data)
	err = errors.Join(err, w.Close(), text.Close())
	return packed.String(), err
}
