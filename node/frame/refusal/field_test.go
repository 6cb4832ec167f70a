package refusal

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestARefusalKeepsItsFieldBetweenNodes(t *testing.T) {
	for _, c := range []struct {
		sent                     *Error
		field, message, labelled string
	}{
		{InvalidField("slug", "is not %q", "5%s slug"), "slug", `slug is not "5%s slug"`, `SLUG is not "5%s slug"`},
		{InvalidFields("a[2].end", "is before %s", "start"), "a[2].end", "a[2].end is before start", "A[2].END is before START"},
		{ConflictField("email", "is taken"), "email", "email is taken", "EMAIL is taken"},
		{Invalid("Choose a file").About("file"), "file", "Choose a file", "Choose a file"},
		{Invalid("Unknown app_id").Worded("%s is gone", "app_id"), "app_id", "Unknown app_id", "APP_ID is gone"},
		{Conflict("Clear app_id").Reworded("Clear it"), "", "Clear app_id", "Clear it"},
		{Invalid("slug and 100%%"), "", "slug and 100%", "slug and 100%"},
	} {
		encoded, err := json.Marshal(c.sent)
		if err != nil {
			t.Fatal(err)
		}
		var got Error
		if err := json.Unmarshal(encoded, &got); err != nil {
			t.Fatal(err)
		}
		labelled := got.Labelled(strings.ToUpper)
		if got.Field != c.field || got.Message != c.message || labelled != c.labelled {
			t.Errorf("%s is about %q and labelled %q, want %+v", encoded, got.Field, labelled, c)
		}
	}
}
