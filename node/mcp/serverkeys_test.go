package mcp_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"tapline/testenv/nodetest"
)

func TestWhichToolsAServerKeyMayUse(t *testing.T) {
	n, _ := nodetest.Acme(t)
	acme := n.NewAccountWithApp("orchard")
	reader, writer := connect(t, n, acme.ServerKey("read").Key), connect(t, n, acme.ServerKey("write").Key)
	admits := func(a agent, tool string) bool {
		result, err := a.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(`{"slug":"x","id":"x"}`)})
		if err != nil {
			t.Fatal(err)
		}
		text := result.Content[0].(*mcp.TextContent).Text
		if strings.Contains(text, acme.SDK.Key) {
			t.Errorf("%s shows the SDK key", tool)
		}
		return !strings.HasPrefix(text, "account_key_required") && !strings.HasPrefix(text, "insufficient_scope")
	}
	for tool, err := range reader.Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		open := !strings.HasSuffix(tool.Name, "_snippet")
		if reads := open && tool.Annotations.ReadOnlyHint; admits(reader, tool.Name) != reads {
			t.Errorf("%s should admit a read key: %t", tool.Name, reads)
		}
		if admits(writer, tool.Name) != open {
			t.Errorf("%s should admit a write key: %t", tool.Name, open)
		}
	}
	writer.gets("create_link", `{"slug":"a","lable":"b"}`, `"warnings":["lable `, "did you mean label?", `"created_via":"mcp"`)
	reader.gets("overview", `{"rnge":"30d"}`, "did you mean range?")
	writer.call("delete_link", `{"slug":"a","permanent":true}`, true, []string{"account_key_required"})
}
