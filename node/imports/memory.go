package imports

import (
	"tapline/node/frame/upload"
	"tapline/node/frame/web"
	"tapline/node/imports/linkfile"
)

// openHeld counts a file against its request's memory. A workbook's text is known only once it is unzipped.
func openHeld(r *web.Request, data []byte, options linkfile.Options) (*linkfile.File, error) {
	if err := r.Hold(upload.MemoryFactor * len(data)); err != nil {
		return nil, err
	}
	file, err := linkfile.Open(data, options)
	if err != nil {
		return nil, err
	}
	return file, r.Hold(upload.MemoryFactor * max(0, file.Bytes-len(data)))
}
