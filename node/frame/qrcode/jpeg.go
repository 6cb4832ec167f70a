package qrcode

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"net/http"

	"tapline/node/frame/web"
)

// ServeJPEG answers with a picture whose style is PNG, for a client that has asked for a JPEG.
func (p Picture) ServeJPEG(ctx context.Context, w http.ResponseWriter) error {
	file, err := p.Draw(ctx)
	if err != nil {
		return err
	}
	if file, err = asJPEG(ctx, file); err != nil {
		return err
	}
	web.Write(w, http.StatusOK, "image/jpeg", file)
	return nil
}

func asJPEG(ctx context.Context, file []byte) ([]byte, error) {
	if err := drawing.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer drawing.Release(1)
	pixels, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	if twoColours, ok := pixels.(*image.Paletted); ok {
		pixels = asYCbCr(twoColours)
	}
	var converted bytes.Buffer
	err = jpeg.Encode(&converted, pixels, &jpeg.Options{Quality: 90})
	return converted.Bytes(), err
}

// asYCbCr spares the encoder, which would convert each pixel through an interface.
func asYCbCr(from *image.Paletted) *image.YCbCr {
	palette := make([]color.YCbCr, len(from.Palette))
	for i, c := range from.Palette {
		palette[i], _ = color.YCbCrModel.Convert(c).(color.YCbCr)
	}
	to := image.NewYCbCr(from.Rect, image.YCbCrSubsampleRatio444)
	for i, index := range from.Pix {
		to.Y[i], to.Cb[i], to.Cr[i] = palette[index].Y, palette[index].Cb, palette[index].Cr
	}
	return to
}
