package cluster

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/google/renameio/v2"

	"tapline/cluster/peer"
	"tapline/storage"
)

// DataFormat is the layout of the data directory that this build writes. It
// opens that and every earlier one.
const DataFormat = 1

const identityFile = "node.json"

// identity lives in the data directory, so a wiped node is a new member.
type identity struct {
	Format    int    `json:"format"`
	NodeID    string `json:"node_id"`
	ClusterID string `json:"cluster_id,omitempty"` // empty until it founds or joins
	Address   string `json:"address,omitempty"`    // where peers last reached it
	KeyCheck  string `json:"key_check"`            // recognises the secret, and reveals nothing

	Machine string   `json:"machine,omitempty"`
	Peers   []string `json:"peers,omitempty"` // the other members' addresses, for when raft cannot start
	Former  lineage  `json:"former_cluster,omitzero"`
	Removed bool     `json:"removed,omitempty"`
}

// CheckFormat refuses a data directory that a newer release wrote. Call it
// before opening anything there.
func CheckFormat(dir string) error {
	_, err := readIdentity(dir)
	return err
}

func readIdentity(dir string) (id identity, err error) {
	path := filepath.Join(dir, identityFile)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return id, nil
	} else if err != nil {
		return id, err
	}
	if err := json.Unmarshal(text, &id); err != nil {
		return id, fmt.Errorf("%s is damaged: %w", path, err)
	}
	if id.Format > DataFormat {
		return id, fmt.Errorf("%s was written by a newer Tapline (data format %d; this build reads up to %d): "+
			"run that release or a later one",
			dir, id.Format, DataFormat)
	}
	return id, nil
}

func loadIdentity(cfg Config) (identity, error) {
	id, err := readIdentity(cfg.Dir)
	if err != nil {
		return id, err
	}
	digest := sha256.Sum256(cfg.PeerKey)
	check := hex.EncodeToString(digest[:8])
	if id.ClusterID != "" && id.KeyCheck != check {
		return id, fmt.Errorf("CLUSTER_SECRET is not the one that %s was created with "+
			"(`tapline secret show` prints a generated one)", cfg.Dir)
	}
	if id.NodeID != "" && id.Machine != cfg.Machine {
		// The original may still run, and its vote must not be cast twice.
		cfg.Log.Warn("this data directory comes from another machine, so this node joins as a new member", "was_node_id", id.NodeID)
		id = identity{Former: id.Former}
	}
	if id.Removed {
		return id, errRemoved
	}
	if id.NodeID == "" {
		id.NodeID, id.Machine = newID(), cfg.Machine
	}
	id.Format, id.KeyCheck = DataFormat, check
	return id, id.save(cfg.Dir)
}

func (id identity) save(dir string) error {
	text, err := json.MarshalIndent(id, "", "  ")
	if err != nil {
		return err
	}
	if saved, _ := readIdentity(dir); reflect.DeepEqual(saved, id) {
		return nil // a full disk must not stop a node from starting
	}
	if err := renameio.WriteFile(filepath.Join(dir, identityFile), append(text, '\n'), 0o600, renameio.WithTempDir(dir)); err != nil {
		return err
	}
	return storage.SyncPath(dir)
}

func (c *Cluster) changeIdentity(change func(*identity)) error {
	c.identityMu.Lock()
	defer c.identityMu.Unlock()
	was := c.identity.Load()
	id := *was
	if change(&id); reflect.DeepEqual(id, *was) {
		return nil
	}
	if err := id.save(c.cfg.Dir); err != nil {
		return err
	}
	c.identity.Store(&id)
	return c.network.SetName(peer.Name{Node: id.NodeID, Cluster: id.ClusterID})
}

func newID() string { return strings.ToLower(rand.Text()[:12]) }
