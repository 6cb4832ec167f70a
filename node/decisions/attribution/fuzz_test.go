package attribution

import (
	"strings"
	"testing"

	"tapline/node/frame/hosts"
)

func FuzzAReferrerOrAPasteNamesOnlyWhatALinkCouldBe(f *testing.F) {
	f.Add("dtg_click%3Dabcd1234%26dtg_l%3Dorchard%2Fpears")
	f.Add("https://orchard.links.example/pears?dtg_click=abcd1234&dtg_l=other/%zz")
	f.Add("dectog://orchard/pears/more#dtg_click=")
	own := &hosts.Hosts{Root: "links.example"}
	f.Fuzz(func(t *testing.T, text string) {
		for _, mention := range []Mention{readTags("orchard", text), ReadPasted(own, "orchard", text)} {
			if mention.Slug != "" && !slugOnly.MatchString(mention.Slug) || strings.ContainsAny(mention.ClickID, "&# ") {
				t.Errorf("%q names %+v", text, mention)
			}
		}
	})
}
