package ui

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"tapline/node/frame/fields"
)

// Form describes a form once, for drawing it and for reading it.
type Form struct {
	Sections []Section
	Submit   string
	Role     Role   // a lower one sees the form, and cannot change it
	Asks     bool   // it changes nothing, and is sent with GET
	Danger   bool   // it destroys something
	Confirm  string // asked before it is sent

	Within string            // the path of the nested object that it edits, if it does
	Labels map[string]string // for what a refusal may name, and the form has no input for
}

// Section is fields under a heading.
type Section struct {
	Title, About string
	Folded       bool // until it holds a value or an error
	Fields       []Field
}

// Single returns a form of one section.
func Single(title, about, submit string, fields ...Field) Form {
	return Form{Submit: submit, Sections: []Section{{Title: title, About: about, Fields: fields}}}
}

// Filled is a form with its values. The template "form" draws it.
type Filled struct {
	Form
	Action   string
	Parts    []FilledSection
	Problem  string // a refusal that names no field
	ReadOnly bool
}

// FilledSection is a section with its values.
type FilledSection struct {
	Section
	Inputs []Input
	Open   bool
}

// Fill takes the values from current, which is encoded as JSON and may be nil.
// A form that was just posted to action and refused keeps what was typed.
func (f Form) Fill(v *Visit, action string, current any) *Filled {
	filled := &Filled{Form: f, Action: action, ReadOnly: f.Role != 0 && !v.Can(f.Role)}
	values := f.values(current)
	var blamed, problem string
	if path, _, _ := strings.Cut(action, "?"); v.refused != nil && v.Method == http.MethodPost && path == v.URL.EscapedPath() {
		values, v.refusalShown = v.PostForm, true
		if blamed, problem = f.blame(v, v.refused); blamed == "" {
			filled.Problem = problem
		}
	}
	for _, section := range f.Sections {
		part := FilledSection{Section: section, Open: !section.Folded}
		for _, field := range section.Fields {
			if !field.openTo(v) {
				continue
			}
			input := Input{Field: field, ID: fmt.Sprintf("%s-%x", field.Name, crc32.ChecksumIEEE([]byte(action)))}
			if field.Kind != Password {
				input.Values = values[field.Name]
			}
			if field.Name == blamed {
				input.Error = problem
			}
			part.Inputs, part.Open = append(part.Inputs, input), part.Open || input.Error != "" || input.Value() != ""
		}
		filled.Parts = append(filled.Parts, part)
	}
	return filled
}

// Read returns the posted fields that differ from those of current, which may
// be nil. What the form cannot show exactly, such as seconds, is then kept.
func (f Form) Read(v *Visit, current any) (fields.Object, error) {
	shown, body := f.values(current), fields.Object{}
	for _, field := range f.fields() {
		posted, was := v.PostForm[field.Name], shown[field.Name]
		if field.Aside || current != nil && first(posted) == first(was) && (field.Kind != Choices || slices.Equal(posted, was)) {
			continue
		}
		var err error
		if body[field.Name], err = field.read(posted); err != nil {
			return nil, err
		}
	}
	return body, nil
}

func (f Form) fields() (all []Field) {
	for _, section := range f.Sections {
		all = append(all, section.Fields...)
	}
	return all
}

func (f Form) values(current any) url.Values {
	var object fields.Object
	encoded, err := json.Marshal(current)
	if err == nil {
		err = json.Unmarshal(encoded, &object)
	}
	if err != nil {
		panic(err) // current is a struct of plain values
	}
	values := url.Values{}
	for _, field := range f.fields() {
		values[field.Name] = field.show(object[field.Name])
	}
	return values
}
