package ui

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"sync"

	"tapline/node/frame/web"
)

type asset struct {
	body    []byte
	version string
}

// assets are scripts and stylesheets, by name.
type assets map[string]asset

// frameAssets are read at first use, so that commands start quickly.
var frameAssets = sync.OnceValue(func() assets { return assets{}.with(files) })

// with adds the files in the directory static.
func (a assets) with(from fs.FS) assets {
	names, _ := fs.Glob(from, "static/*") // the pattern is valid
	for _, name := range names {
		body, err := fs.ReadFile(from, name)
		if _, taken := a[path.Base(name)]; err != nil || taken {
			panic(fmt.Sprintf("the asset %s is unreadable or not the only one: %v", name, err))
		}
		a[path.Base(name)] = asset{body, fmt.Sprintf("%.6x", sha256.Sum256(body))}
	}
	return a
}

func (a assets) path(name string) string { return Prefix + "/static/" + name + "?v=" + a[name].version }

// AddAssets serves the files in the directory static. The templates beside them
// name one with `asset "name"`.
func (f *Frame) AddAssets(from fs.FS) { f.assets.with(from) }

func (f *Frame) serveAsset(v *Visit) error {
	v.Quiet = true
	name := v.Param("file")
	found, ok := f.assets[name]
	if !ok {
		return ErrNoPage
	}
	// During a deploy, a page from one release can ask a node of another.
	if v.Query("v") == found.version {
		v.Writer.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	web.Write(v.Writer, http.StatusOK, mime.TypeByExtension(path.Ext(name)), found.body)
	return nil
}
