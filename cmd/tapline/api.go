package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"strings"

	"tapline/node/frame/api/signing"
)

type apiCommand struct {
	Method string `arg:"" help:"GET, POST, PUT or DELETE."`
	Path   string `arg:"" help:"Such as links, or /api/v1/links."`
	Body   string `arg:"" optional:"" help:"JSON, or - to read it from standard input."`
	Server server `embed:""`
}

// server is a Tapline that is called over HTTP.
type server struct {
	URL string `env:"TAPLINE_URL,PUBLIC_BASE_URL" default:"http://localhost:8787" help:"The Tapline to call."`
	Key string `env:"TAPLINE_KEY" help:"A server key, the account key, or for a route that takes one an SDK key."`
}

// call sends a request, and follows no redirect.
func (s server) call(ctx context.Context, method, path string, header http.Header, body []byte) (*http.Response, error) {
	request, err := signing.NewRequest(ctx, s.URL, s.Key, method, path, body)
	if err != nil {
		return nil, err
	}
	maps.Copy(request.Header, header)
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, fmt.Errorf("call %s: %w", s.URL, err)
	}
	return response, nil
}

func (c *apiCommand) Run(ctx context.Context) (err error) {
	body := []byte(c.Body)
	if c.Body == "-" {
		if body, err = io.ReadAll(os.Stdin); err != nil {
			return err
		}
	}
	response, err := c.Server.call(ctx, strings.ToUpper(c.Method), c.Path, nil, body)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if _, err := io.Copy(os.Stdout, response.Body); err != nil {
		return err
	}
	switch {
	case response.StatusCode == http.StatusUnauthorized && c.Server.Key == "":
		return fmt.Errorf("%s: give a key with --key or TAPLINE_KEY", response.Status)
	case response.StatusCode >= http.StatusMultipleChoices:
		return fmt.Errorf("%s", response.Status)
	}
	return nil
}
