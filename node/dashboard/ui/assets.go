package ui

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"

	"tapline/node/web"
)

type asset struct {
	body    []byte
	version string
}

var assets = map[string]asset{}

func init() { AddAssets(files) }

// AddAssets serves the files in the directory static, which templates name with
// `asset "name"`. Call it from init.
func AddAssets(from fs.FS) {
	names, _ := fs.Glob(from, "static/*") // the pattern is valid
	for _, name := range names {
		body, err := fs.ReadFile(from, name)
		if _, taken := assets[path.Base(name)]; err != nil || taken {
			panic(fmt.Sprintf("the asset %s is unreadable or not the only one: %v", name, err))
		}
		assets[path.Base(name)] = asset{body, fmt.Sprintf("%.6x", sha256.Sum256(body))}
	}
}

func assetPath(name string) string { return Prefix + "/static/" + name + "?v=" + assets[name].version }

func serveAsset(v *Visit) error {
	v.Quiet = true
	name := v.Param("file")
	found, ok := assets[name]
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
