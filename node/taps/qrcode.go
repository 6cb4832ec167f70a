package taps

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"strconv"

	"github.com/boombuler/barcode/qr"
	"golang.org/x/sync/semaphore"

	"tapline/node/frame/refusal"
	"tapline/node/frame/web"
)

// Scanners need this many light modules around a code.
const quietZone = 4

// qrCode is a square of modules, its quiet zone included.
type qrCode struct {
	modules image.Image
	side    int
}

// newQRCode encodes text so that it survives the loss of 15% of the code.
func newQRCode(text string) (qrCode, error) {
	modules, err := qr.Encode(text, qr.M, qr.Auto)
	if err != nil {
		return qrCode{}, err
	}
	return qrCode{modules, modules.Bounds().Dx() + 2*quietZone}, nil
}

func (c qrCode) dark(x, y int) bool {
	at := image.Pt(x-quietZone, y-quietZone)
	return at.In(c.modules.Bounds()) && color.GrayModel.Convert(c.modules.At(at.X, at.Y)) == color.Gray{}
}

// SVG is size pixels wide.
func (c qrCode) SVG(size int) []byte {
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%[1]d" `+
		`viewBox="0 0 %d %[2]d" shape-rendering="crispEdges">`+
		`<path fill="#fff" d="M0 0h%[2]dv%[2]dH0z"/><path d="`, size, c.side)
	for y := range c.side {
		for x := 0; x < c.side; x++ {
			start := x
			for c.dark(x, y) {
				x++
			}
			if x > start {
				svg = fmt.Appendf(svg, "M%d %dh%dv1H%[1]dz", start, y, x-start)
			}
		}
	}
	return append(svg, `"/></svg>`...)
}

// PNG is size pixels wide, or as wide as the code needs. Each module is a whole
// number of pixels, and what is left over widens the quiet zone.
func (c qrCode) PNG(size int) ([]byte, error) {
	size = max(size, c.side)
	scale := size / c.side
	margin := (size - scale*c.side) / 2
	picture := image.NewPaletted(image.Rect(0, 0, size, size), color.Palette{color.White, color.Black})
	ink := bytes.Repeat([]byte{1}, scale)
	for y := range c.side {
		for x := range c.side {
			if !c.dark(x, y) {
				continue
			}
			for row := range scale {
				copy(picture.Pix[picture.PixOffset(margin+x*scale, margin+y*scale+row):], ink)
			}
		}
	}
	var file bytes.Buffer
	err := png.Encode(&file, picture)
	return file.Bytes(), err
}

// In pixels.
const (
	minQRSize     = 64
	defaultQRSize = "512"
	maxQRSize     = 2048
)

// A picture takes 5 MB and a core while it is drawn, and anyone can ask for one.
var drawing = semaphore.NewWeighted(1)

// WriteQR answers with a URL as a png or an svg. An empty width is the default.
func WriteQR(ctx context.Context, w http.ResponseWriter, url, format, width string) error {
	size, err := strconv.Atoi(cmp.Or(width, defaultQRSize))
	if err != nil || size < minQRSize || size > maxQRSize {
		return refusal.InvalidField("size", "must be a whole number from %d to %d", minQRSize, maxQRSize)
	}
	code, err := newQRCode(url)
	if err != nil {
		return err
	}
	switch format {
	case "svg":
		web.Write(w, http.StatusOK, "image/svg+xml", code.SVG(size))
		return nil
	case "png":
		if err := drawing.Acquire(ctx, 1); err != nil {
			return err
		}
		picture, err := code.PNG(size)
		drawing.Release(1)
		if err == nil {
			web.Write(w, http.StatusOK, "image/png", picture)
		}
		return err
	}
	return refusal.InvalidField("format", "must be png or svg")
}
