package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"tapline/node/frame/secret"
)

type secretCommand struct {
	Show showSecretCommand `cmd:"" help:"Print the secret that a lone node generated, to set as CLUSTER_SECRET."`
}

type showSecretCommand struct{}

func (showSecretCommand) Run(g *globals) error {
	generated, err := secret.Generated(g.DataDir)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s holds no generated secret: its node was given CLUSTER_SECRET, or has never run", g.DataDir)
	} else if err != nil {
		return err
	}
	return g.print(struct {
		Secret secret.Secret `json:"secret"`
	}{generated}, func(w io.Writer) { fmt.Fprintln(w, generated) })
}
