package taps

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"regexp"
	"testing"
)

func TestBothFormatsDrawEveryModule(t *testing.T) {
	code, err := newQRCode("https://orchard.links.example/pears")
	if err != nil {
		t.Fatal(err)
	}
	file, err := code.PNG(code.side*3 + 2)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	inked := map[[2]int]bool{}
	for _, run := range regexp.MustCompile(`M\d+ \d+h\d+v1H`).FindAll(code.SVG(100), -1) {
		var x, y, length int
		if _, err := fmt.Sscanf(string(run), "M%d %dh%d", &x, &y, &length); err != nil {
			t.Fatal(err)
		}
		for i := range length {
			inked[[2]int{x + i, y}] = true
		}
	}
	if code.dark(3, 3) || !code.dark(4, 4) || code.dark(5, 5) {
		t.Error("the finder pattern does not follow the quiet zone")
	}
	for y := range code.side {
		for x := range code.side {
			painted := color.GrayModel.Convert(picture.At(2+3*x, 2+3*y)) == color.Gray{}
			if want := code.dark(x, y); painted != want || inked[[2]int{x, y}] != want {
				t.Fatalf("module %d,%d differs", x, y)
			}
		}
	}
}
