package apitest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
)

// Every node that a test process starts is the same build, so the first one's
// document serves for all.
var contract struct {
	sync.Mutex
	document *openapi3.T
}

// checkContract fails the test for an answer of the API that the OpenAPI
// document does not allow. The error is for a node that went away meanwhile.
func (c Client) checkContract(ctx context.Context, r Response) error {
	c.T.Helper()
	_, timed := c.T.(*testing.B)
	if timed || !strings.HasPrefix(r.request.URL.Path, "/api/v1/") || r.request.Method == http.MethodHead || r.request.Method == http.MethodOptions {
		return nil
	}
	document, err := c.document(ctx)
	if err != nil {
		return err
	}
	if err := Conforms(document, r.request.Method, r.request.URL.EscapedPath(), r); err != nil {
		c.T.Errorf("%s %s: this %d breaks /openapi.json: %v", r.request.Method, r.request.URL.RequestURI(), r.Status, err)
	}
	return nil
}

func (c Client) document(ctx context.Context) (*openapi3.T, error) {
	contract.Lock()
	defer contract.Unlock()
	if contract.document != nil {
		return contract.document, nil
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.URL+"/openapi.json", nil)
	if err != nil {
		return nil, err
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, err
	}
	if contract.document, err = LoadDocument(text); err != nil {
		c.T.Errorf("/openapi.json: %v", err)
	}
	return contract.document, err
}

// LoadDocument checks an OpenAPI document, and makes its named objects refuse
// unknown keys. The published one allows them, so that a release can add some.
func LoadDocument(text []byte) (*openapi3.T, error) {
	loader := openapi3.NewLoader()
	document, err := loader.LoadFromData(text)
	if err == nil {
		err = document.Validate(loader.Context)
	}
	if err != nil {
		return nil, err
	}
	for _, schema := range document.Components.Schemas {
		schema.Value.AdditionalProperties.Has = new(false)
		allowNullInAnyValue(schema)
	}
	return document, nil
}

// allowNullInAnyValue mends the validator, which wants nullable even where there is no type to add null to.
func allowNullInAnyValue(s *openapi3.SchemaRef) {
	if s == nil || s.Ref != "" {
		return
	}
	if s.Value.Type == nil && s.Value.AllOf == nil {
		s.Value.Nullable = true
	}
	allowNullInAnyValue(s.Value.Items)
	allowNullInAnyValue(s.Value.AdditionalProperties.Schema)
	for _, property := range s.Value.Properties {
		allowNullInAnyValue(property)
	}
}

// Conforms returns how an answer departs from a document.
func Conforms(document *openapi3.T, method, path string, r Response) error {
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")) // a bad one matches nothing
	schema := document.Components.Schemas["ErrorEnvelope"]
	if operation := findOperation(document, method, path); operation != nil {
		documented := operation.Responses.Status(r.Status)
		if documented == nil {
			return errors.New("the route lacks this status")
		}
		media := documented.Value.Content.Get(mediaType)
		if media == nil {
			return fmt.Errorf("the route lacks the media type %q", mediaType)
		} else if mediaType != "application/json" {
			return nil
		}
		schema = media.Schema
	} else if r.Status < http.StatusBadRequest {
		return errors.New("there is no such route")
	}
	var value any
	if err := json.Unmarshal([]byte(r.Body), &value); err != nil {
		return err
	}
	return schema.Value.VisitJSON(value, openapi3.VisitAsResponse(), openapi3.EnableFormatValidation())
}

func findOperation(document *openapi3.T, method, path string) *openapi3.Operation {
	for _, pattern := range document.Paths.InMatchingOrder() {
		if operation := document.Paths.Value(pattern).GetOperation(method); operation != nil && matches(pattern, path) {
			return operation
		}
	}
	return nil
}

func matches(pattern, path string) bool {
	return slices.EqualFunc(strings.Split(pattern, "/"), strings.Split(path, "/"), func(wanted, sent string) bool {
		return wanted == sent || strings.HasPrefix(wanted, "{") && sent != ""
	})
}
