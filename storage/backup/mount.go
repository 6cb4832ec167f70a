package backup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/google/renameio/v2"
)

// mountNote lies in the data directory, and names the mount that a file:// backup was last on.
const mountNote = "backup-mount"

// demandMount refuses a directory whose mount is away. That looks just like an
// emptied one, but what is written there lands on the disk under the mount.
func (d directory) demandMount(dataDir string) error {
	note := filepath.Join(dataDir, mountNote)
	noted, err := os.ReadFile(note)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	mount, err := mountOf(d.path())
	if err != nil || mount == string(noted) {
		return unreachable(err)
	}
	if was := string(noted); was != "" && isWithin(d.path(), was) && isWithin(was, mount) {
		return unreachable(fmt.Errorf("nothing is mounted at %s: mount it, or delete %s to back up to the disk under it", was, note))
	}
	return renameio.WriteFile(note, []byte(mount), 0o600)
}

func isWithin(path, dir string) bool {
	return strings.HasPrefix(path+"/", strings.TrimSuffix(dir, "/")+"/")
}

// mountOf returns the highest directory above a path, which need not exist, that is on the same device.
func mountOf(path string) (string, error) {
	var below *syscall.Stat_t
	for mount := path; ; mount, path = path, filepath.Dir(path) {
		info, err := os.Stat(path)
		if err == nil {
			here := info.Sys().(*syscall.Stat_t)
			if below != nil && below.Dev != here.Dev {
				return mount, nil
			}
			below = here
		} else if !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
		if path == filepath.Dir(path) {
			return path, nil
		}
	}
}
