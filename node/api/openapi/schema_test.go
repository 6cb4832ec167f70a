package openapi

import (
	"encoding/json"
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
		{storage.JSON(""), `{"nullable":true}`},
		{map[string]*float64{}, `{"type":"object","additionalProperties":{"type":"number","nullable":true}}`},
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
		if got, _ := json.Marshal(New(Info{}).ResponseSchema(c.value)); string(got) != c.want {
			t.Errorf("%T is\n%s, want\n%s", c.value, got, c.want)
		}
	}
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
