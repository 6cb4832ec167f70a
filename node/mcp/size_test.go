package mcp_test

import (
	"encoding/json"
	"testing"
)

// An assistant reads the whole list before each task.
const maxToolListBytes = 56 << 10

func TestEveryArgumentIsDescribedAndTheListStaysShort(t *testing.T) {
	n, account := start(t)
	listed, err := connect(t, n, account.Owner.Key).ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	text, err := json.Marshal(listed.Tools)
	if err != nil || len(text) > maxToolListBytes {
		t.Errorf("the list has %d bytes: %v", len(text), err)
	}
	t.Log(len(text), "bytes")
	var tools []struct {
		Name        string
		InputSchema struct {
			Properties map[string]struct{ Description string }
		}
	}
	if err := json.Unmarshal(text, &tools); err != nil || len(tools) == 0 {
		t.Fatalf("%d tools: %v", len(tools), err)
	}
	for _, tool := range tools {
		for name, argument := range tool.InputSchema.Properties {
			if argument.Description == "" {
				t.Errorf("%s does not describe %s", tool.Name, name)
			}
		}
	}
}
