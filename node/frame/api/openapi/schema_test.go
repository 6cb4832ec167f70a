package openapi

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"

	"tapline/storage"
)

type Node struct {
	Next *Node `json:"next"`
}

type Page[T any] struct {
	Data []T `json:"data"`
}

type Extra struct {
	Note string `json:"note"`
	ID   int    `json:"id"`
}

func TestSchemasFollowEncodingJSON(t *testing.T) {
	for _, c := range []struct {
		value any
		want  string
	}{
		{storage.Text(""), `{"type":"string","nullable":true}`},
		{storage.Time(0), `{"type":"string","format":"date-time","nullable":true}`},
		{storage.JSON(""), `{"description":"Any JSON value."}`},
		{map[string]*float64{}, `{"type":"object","additionalProperties":{"type":"number","format":"double","nullable":true}}`},
		{Page[Node]{}, `{"$ref":"#/components/schemas/NodePage"}`},
		{&Node{}, `{"allOf":[{"$ref":"#/components/schemas/Node"}],"type":"object","nullable":true}`},
		{struct {
			*Extra
			ID     string `json:"id"`
			Secret string `json:"-"`
		}{}, `{"type":"object","properties":{"id":{"type":"string"},"note":{"type":"string"}},"required":["id"]}`},
		{struct {
			A storage.Text  `json:"a,omitempty"`
			B *storage.Text `json:"b,omitzero"`
			C storage.Text  `json:"c" openapi:"required"`
			D []bool        `json:"d" openapi:"nullable"`
		}{}, `{"type":"object","properties":{"a":{"type":"string"},"b":{"type":"string","nullable":true},"c":{"type":"string"},` +
			`"d":{"type":"array","nullable":true,"items":{"type":"boolean"}}},"required":["c","d"]}`},
	} {
		wantSchema(t, New(Info{}).ResponseSchema(c.value), c.want)
	}
}

func wantSchema(t *testing.T, schema any, want string) {
	t.Helper()
	text, err := json.Marshal(schema)
	if err != nil {
		t.Fatal(err)
	}
	var got, wanted any
	if err := errors.Join(json.Unmarshal(text, &got), json.Unmarshal([]byte(want), &wanted)); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(got, wanted) {
		t.Errorf("the schema is\n%s, want\n%s", text, want)
	}
}

func TestOneTypeIsSpelledForOpenAPIAndForMCP(t *testing.T) {
	body := struct {
		Name  storage.Text `json:"name" jsonschema:"What people see."`
		Count uint8        `json:"count"`
		Extra storage.JSON `json:"extra"`
		Data  storage.JSON `json:"data" openapi:"object"`
	}{}
	wantSchema(t, New(Info{}).RequestSchema(body), `{"type":"object","properties":{
		"name":{"type":"string","nullable":true,"description":"What people see."}, "count":{"type":"integer"},
		"extra":{"description":"Any JSON value."}, "data":{"type":"object","nullable":true}}}`)
	wantSchema(t, InputSchema(body), `{"type":"object","properties":{
		"name":{"type":["string","null"],"description":"What people see."}, "count":{"type":"integer"},
		"extra":{"description":"Any JSON value."}, "data":{"type":["object","null"]}}}`)
}

func TestARequestRequiresOnlyWhatItsTagsSay(t *testing.T) {
	schema := New(Info{}).RequestSchema(struct {
		Extra
		Slug string `json:"slug" openapi:"required"`
	}{})
	if len(schema.Properties) != 3 || len(schema.Required) != 1 || schema.Required[0] != "slug" {
		t.Errorf("%+v", schema)
	}
}

type renamedNode struct{}

func (renamedNode) ComponentName() string { return "other.Node" }

func TestTwoTypesCannotShareAComponentName(t *testing.T) {
	document := New(Info{})
	wantSchema(t, document.ResponseSchema(renamedNode{}), `{"$ref":"#/components/schemas/other.Node"}`)
	document.ResponseSchema(Node{})
	document.ResponseSchema(Page[Node]{})
	if err := document.Err(); err != nil {
		t.Fatal(err)
	}
	type Node struct{}
	document.ResponseSchema(Node{})
	if document.Err() == nil {
		t.Error("a second Node was accepted")
	}
}
