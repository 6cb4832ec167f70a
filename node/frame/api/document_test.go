package api_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"tapline/node/frame/api"
	"tapline/node/frame/api/glossary"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

// field is a property of a component, or a parameter of a path.
type field struct {
	component, name string
	*openapi3.Schema
}

func propertiesOf(component string, s *openapi3.SchemaRef) (all []field) {
	if s == nil || s.Ref != "" {
		return nil
	}
	for name, property := range s.Value.Properties {
		all = append(all, field{component, name, property.Value})
		all = append(all, propertiesOf(component, property)...)
	}
	return slices.Concat(all, propertiesOf(component, s.Value.Items), propertiesOf(component, s.Value.AdditionalProperties.Schema))
}

func fieldsOf(document *openapi3.T) (all []field) {
	for name, component := range document.Components.Schemas {
		all = append(all, propertiesOf(name, component)...)
	}
	for path, item := range document.Paths.Map() {
		for _, operation := range item.Operations() {
			for _, p := range operation.Parameters {
				described := field{path, p.Value.Name, &openapi3.Schema{Description: p.Value.Description}}
				if p.Value.In == "path" {
					before, _, _ := strings.Cut(strings.TrimPrefix(path, api.Prefix), "{"+p.Value.Name+"}")
					described.component = glossary.Paths
					described.name = strings.NewReplacer("{", ":", "}", "").Replace(before) + ":" + p.Value.Name
				}
				all = append(all, described)
			}
			for _, media := range bodiesOf(operation) {
				all = append(all, propertiesOf(path, media.Schema)...)
			}
		}
	}
	return all
}

func bodiesOf(operation *openapi3.Operation) (bodies []*openapi3.MediaType) {
	if operation.RequestBody != nil {
		bodies = slices.Collect(maps.Values(operation.RequestBody.Value.Content))
	}
	for _, response := range operation.Responses.Map() {
		bodies = slices.AppendSeq(bodies, maps.Values(response.Value.Content))
	}
	return bodies
}

func (f field) enum() []any {
	if f.Items != nil {
		return f.Items.Value.Enum
	}
	return f.Enum
}

func (f field) is(key string) bool { return key == f.name || key == f.component+"."+f.name }

func TestTheDocumentExplainsItself(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t, "PUBLIC_BASE_URL=https://links.example")
	document, err := apitest.LoadDocument([]byte(n.Visitor().Get(api.DocumentPath).Want(http.StatusOK).Body))
	if err != nil {
		t.Fatal(err)
	}
	all := fieldsOf(document)

	t.Run("every property and parameter has a description", func(t *testing.T) {
		for _, f := range all {
			if f.Description == "" || f.Description == "Any JSON value." {
				t.Errorf("%s of %s needs a jsonschema tag, or an entry in the glossary", f.name, f.component)
			}
		}
	})
	t.Run("every entry of the glossary is used", func(t *testing.T) {
		used := map[*glossary.Entry]bool{}
		for _, f := range all {
			if entry := glossary.Find(f.component, f.name); entry != nil && strings.HasPrefix(f.Description, entry.Text) {
				used[entry] = true
			}
		}
		for _, entry := range slices.Concat(slices.Collect(maps.Values(glossary.Entries()))...) {
			if !used[entry] {
				t.Errorf("nothing takes the entry for %s under %v", entry.Field, entry.Components)
			}
		}
		for key := range glossary.Choices {
			if !slices.ContainsFunc(all, func(f field) bool { return f.is(key) && len(f.enum()) > 0 }) {
				t.Errorf("nothing takes the choices of %s", key)
			}
		}
		for key := range glossary.Shapes {
			if !slices.ContainsFunc(all, func(f field) bool { return f.is(key) }) {
				t.Errorf("nothing takes the shape of %s", key)
			}
		}
	})
	t.Run("an enum is of text, with null just where that is allowed", func(t *testing.T) {
		for _, f := range all {
			if f.Enum != nil && (!f.Type.Is("string") || f.Nullable != slices.Contains(f.Enum, nil)) {
				t.Errorf("%s of %s is %v, nullable %v, with %v", f.name, f.component, f.Type, f.Nullable, f.Enum)
			}
		}
	})
	t.Run("fields have their types and values", func(t *testing.T) {
		for key, want := range map[string]string{
			"EventRequest.type":        `{"enum":["identify","lead","conversion","custom","screen_view"],"type":"string"}`,
			"EventRequest.quantity":    `{"format":"int64","maximum":10000,"minimum":1,"nullable":true,"type":"integer"}`,
			"Verdict.match_source":     `{"enum":["referrer","clipboard","fingerprint",null],"nullable":true,"type":"string"}`,
			"RuleInput.platforms":      `{"items":{"enum":["ios","ipad","android","desktop"],"type":"string"},"type":"array"}`,
			"Report.data":              `{"items":{"$ref":"#/components/schemas/AnalyticsRow"},"type":"array"}`,
			"AnalyticsRow.clicks":      `{"format":"int64","nullable":true,"type":"integer"}`,
			"AnalyticsRow.revenue":     `{"format":"double","nullable":true,"type":"number"}`,
			"AnalyticsRow.country":     `{"type":"string"}`,
			"ExportedEvent.open_at":    `{"format":"date-time","nullable":true,"type":"string"}`,
			"ExportedInstall.matched":  `{"format":"int64","nullable":true,"type":"integer"}`,
			"ErrorObject.expired_url":  `{"nullable":true,"type":"string"}`,
			"BulkEditInput.action":     `{"enum":["archive","pause","resume","unarchive","delete","restore"],"type":"string"}`,
			"WebhookLinkData.link":     `{"allOf":[{"$ref":"#/components/schemas/WebhookLink"}]}`,
			"InstallRequest.dark_mode": `{"nullable":true,"type":"boolean"}`,
		} {
			component, name, _ := strings.Cut(key, ".")
			bare := *document.Components.Schemas[component].Value.Properties[name].Value
			bare.Description = ""
			if got, err := json.Marshal(bare); err != nil || string(got) != want {
				t.Errorf("%s is %s, want %s: %v", key, got, want, err)
			}
		}
	})
	t.Run("a generator learns the server, and that a body is required", func(t *testing.T) {
		if len(document.Servers) != 1 || document.Servers[0].URL != "https://links.example" {
			t.Errorf("the servers are %v", document.Servers)
		}
		body := document.Paths.Value("/api/v1/links").Post.RequestBody.Value
		if ref := body.Content.Get("application/json").Schema.Ref; !body.Required || ref != "#/components/schemas/NewLinkInput" {
			t.Errorf("the body is %q, required %v", ref, body.Required)
		}
	})
}
