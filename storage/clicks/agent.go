package clicks

import (
	"strings"

	"tapline/storage"
)

// A User-Agent would be a third of a row, and is nearly all boilerplate. So
// ua_raw holds the control character n+1 in place of phrase n. This is a stored
// format: never change or reorder a phrase. Where two fit, the earlier is used.
var agentPhrases = [31]string{
	"Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) ",
	"Mozilla/5.0 (Linux; Android ",
	"Mozilla/5.0 (iPhone; CPU iPhone OS ",
	"Mozilla/5.0 (iPad; CPU OS ",
	"Mozilla/5.0 (Windows NT 10.0; Win64; x64",
	"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7",
	"Mozilla/5.0 (X11; Linux x86_64",
	"Mozilla/5.0 (",
	"; wv) AppleWebKit/537.36 (KHTML, like Gecko) Version/4.0 ",
	") AppleWebKit/537.36 (KHTML, like Gecko) ",
	" like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) ",
	") AppleWebKit/605.1.15 (KHTML, like Gecko) ",
	".0.0.0 Mobile Safari/537.36",
	" Mobile Safari/537.36",
	" Safari/537.36",
	" Mobile/15E148 Safari/604.1",
	"Mobile/15E148",
	" Safari/60",
	"Chrome/",
	"Version/",
	"SamsungBrowser/",
	" Build/",
	"Android",
	"; Mobile; rv:",
	") Gecko/",
	" Firefox/",
	"CriOS/",
	" [FB_IAB/FB4A;FBAV/",
	" [FBAN/FBIOS;FBAV/",
	" Instagram ",
	"iPhone",
}

var agentPacker, agentUnpacker = func() (packer, unpacker *strings.Replacer) {
	var pack, unpack []string
	for i, phrase := range agentPhrases {
		code := string(rune(i + 1))
		pack, unpack = append(pack, phrase, code, code, " "), append(unpack, code, phrase)
	}
	return strings.NewReplacer(pack...), strings.NewReplacer(unpack...)
}()

func packAgent(text storage.Text) storage.Text {
	return storage.Text(agentPacker.Replace(string(text)))
}

// UnpackAgent turns a value of ua_raw back into the User-Agent. This package's
// own functions have done so already.
func UnpackAgent(stored storage.Text) storage.Text {
	return storage.Text(agentUnpacker.Replace(string(stored)))
}
