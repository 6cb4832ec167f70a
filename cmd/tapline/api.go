package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"tapline/node/frame/api/signing"
)

type apiCommand struct {
	Method string `arg:"" help:"GET, POST, PUT or DELETE."`
	Path   string `arg:"" help:"Such as links, or /api/v1/links."`
	Body   string `arg:"" optional:"" help:"JSON, or - to read it from standard input."`
	URL    string `env:"TAPLINE_URL,PUBLIC_BASE_URL" default:"http://localhost:8787" help:"The Tapline to call."`
	Key    string `env:"TAPLINE_KEY" help:"An account key or an SDK key."`
}

func (c *apiCommand) Run(ctx context.Context) (err error) {
	body := []byte(c.Body)
	if c.Body == "-" {
		if body, err = io.ReadAll(os.Stdin); err != nil {
			return err
		}
	}
	request, err := signing.NewRequest(ctx, c.URL, c.Key, strings.ToUpper(c.Method), c.Path, body, time.Now())
	if err != nil {
		return err
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return fmt.Errorf("call %s: %w", c.URL, err)
	}
	defer response.Body.Close()
	if _, err := io.Copy(os.Stdout, response.Body); err != nil {
		return err
	}
	switch {
	case response.StatusCode == http.StatusUnauthorized && c.Key == "":
		return fmt.Errorf("%s: give a key with --key or TAPLINE_KEY", response.Status)
	case response.StatusCode >= http.StatusMultipleChoices:
		return fmt.Errorf("%s", response.Status)
	}
	return nil
}
