package visitor

import (
	"strings"

	"github.com/x-way/crawlerdetect"

	"tapline/node/decisions/useragent"
	"tapline/node/frame/memo"
)

var (
	agents   = memo.New[string, *useragent.Agent](16 << 20)
	crawlers = memo.New[string, bool](1 << 20)
)

// Agent is useragent.Parse, and quick for a User-Agent that it has seen lately.
func Agent(text string) useragent.Agent {
	if len(text) > useragent.MaxRead {
		text = strings.Clone(text[:useragent.MaxRead]) // or the cache would hold all of it
	}
	return *agents.Do(text, func(text string) *useragent.Agent {
		return new(useragent.ParseWith(text, isListedCrawler))
	})
}

func isListedCrawler(words string) bool {
	return crawlers.Do(strings.Clone(words), crawlerdetect.IsCrawler)
}
