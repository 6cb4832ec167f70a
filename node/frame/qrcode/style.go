package qrcode

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"tapline/node/frame/refusal"
)

// Format is a kind of file, and its extension.
type Format string

// The formats.
const (
	PNG Format = "png"
	SVG Format = "svg"
)

// Formats are all of them.
var Formats = []Format{PNG, SVG}

// The bounds of a width, in pixels.
const (
	MinSize = 64
	MaxSize = 2048
)

// A camera reads brightness alone. The colours must be this many percent of its range apart.
const minContrast = 45

// Style is how a code is drawn.
type Style struct {
	Format            Format
	Size              int // pixels
	Color, Background color.RGBA
	WantsLogo         bool
}

// Plain is the style of a request that asks for nothing.
var Plain = Style{Format: PNG, Size: 512, Color: color.RGBA{A: 255}, Background: color.RGBA{255, 255, 255, 255}}

// Keys are the parameters that Read takes.
var Keys = []string{"format", "size", "color", "background", "logo"}

// Read returns the style with a request's parameters in place of its own values. It refuses what would not scan.
func (s Style) Read(get func(key string) string) (_ Style, err error) {
	value := func(key string) string { return strings.ToLower(strings.TrimSpace(get(key))) }
	if s.Format = cmp.Or(Format(value("format")), s.Format); !slices.Contains(Formats, s.Format) {
		return s, refusal.InvalidField("format", "must be png or svg")
	}
	s.Size, err = strconv.Atoi(cmp.Or(value("size"), strconv.Itoa(s.Size)))
	if err != nil || s.Size < MinSize || s.Size > MaxSize {
		return s, refusal.InvalidField("size", "must be a whole number from %d to %d", MinSize, MaxSize)
	}
	if s.Color, err = readColor("color", value("color"), s.Color); err != nil {
		return s, err
	}
	if s.Background, err = readColor("background", value("background"), s.Background); err != nil {
		return s, err
	}
	switch value("logo") {
	case "1", "true", "on", "yes":
		s.WantsLogo = true
	case "", "0", "false", "off", "no":
		s.WantsLogo = false
	default:
		return s, refusal.InvalidField("logo",
			"must be true or false: it adds the logo that the link's owner has uploaded, and fetches no URL")
	}
	return s, s.checkContrast()
}

func readColor(key, text string, otherwise color.RGBA) (color.RGBA, error) {
	if text == "" {
		return otherwise, nil
	}
	if text = strings.TrimPrefix(text, "#"); len(text) == 3 {
		text = string([]byte{text[0], text[0], text[1], text[1], text[2], text[2]})
	}
	rgb, err := hex.DecodeString(text)
	if err != nil || len(rgb) != 3 {
		return otherwise, refusal.InvalidField(key, "must be a colour of 3 or 6 hex digits, such as 1a237e")
	}
	return color.RGBA{rgb[0], rgb[1], rgb[2], 255}, nil
}

func (s Style) checkContrast() error {
	contrast := (brightness(s.Background) - brightness(s.Color)) * 100 / 255
	switch {
	case contrast < 0:
		return refusal.InvalidField("color",
			"must be darker than the background: many scanners cannot read a light code on dark")
	case contrast < minContrast || !looksDark(s.Color, s.Background):
		return refusal.InvalidField("color",
			"has too little contrast with the background to scan: choose a darker colour or a lighter background")
	}
	return nil
}

func brightness(c color.RGBA) int { return int(color.GrayModel.Convert(c).(color.Gray).Y) }

// looksDark is the test of ZXing, which many scanners are built on, for a large patch of one colour.
func looksDark(ink, paper color.RGBA) bool {
	level := func(c color.RGBA) int { return (int(c.R) + 2*int(c.G) + int(c.B)) / 4 }
	const margin = 3
	return level(ink)+margin < level(paper)/2
}

// Hex writes a colour as #rrggbb.
func Hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
