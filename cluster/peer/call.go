package peer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/codec"
)

const (
	clusterHeader = "Tapline-Cluster"
	maxCallBytes  = 128 << 20
)

// Call asks the node at address. A failure to reach it, like the handler's own
// storage.ErrUnavailable, is a storage.ErrUnavailable.
type Call[Request, Reply any] func(ctx context.Context, address string, request Request) (Reply, error)

// Handle answers the call called name on this node, and returns the function
// that makes it on another. Names and fields are a contract between releases.
func Handle[Request, Reply any](n *Network, name string, handler func(context.Context, Request) (Reply, error)) Call[Request, Reply] {
	open := HandleStream(n, name, func(ctx context.Context, request Request, w io.Writer) error {
		reply, err := handler(ctx, request)
		if err != nil {
			return err
		}
		packed, err := codec.Pack(nil, reply)
		if err == nil {
			_, err = w.Write(packed)
		}
		return err
	})
	return func(ctx context.Context, address string, request Request) (reply Reply, err error) {
		body, err := open(ctx, address, request)
		if err != nil {
			return reply, err
		}
		defer body.Close()
		err = unpack(body, &reply)
		return reply, err
	}
}

// HandleAcrossClusters is Handle for a call that any node with the secret may
// make, whichever cluster it belongs to.
func HandleAcrossClusters[Request, Reply any](
	n *Network, name string, handler func(context.Context, Request) (Reply, error),
) Call[Request, Reply] {
	n.acrossClusters = append(n.acrossClusters, "/"+name)
	return Handle(n, name, handler)
}

// HandleStream is Handle for a reply too large to hold in memory.
func HandleStream[Request any](
	n *Network, name string, handler func(context.Context, Request, io.Writer) error,
) Call[Request, io.ReadCloser] {
	n.routes.HandleFunc("POST /"+name, func(w http.ResponseWriter, r *http.Request) {
		var request Request
		out := &startedWriter{Writer: w}
		err := unpack(r.Body, &request)
		if err == nil {
			err = handler(r.Context(), request, out)
		}
		switch {
		case err == nil:
		case out.started:
			panic(http.ErrAbortHandler) // the caller must not take a part for the whole
		case errors.Is(err, storage.ErrUnavailable) || r.Context().Err() != nil:
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
		default:
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	})
	return func(ctx context.Context, address string, request Request) (io.ReadCloser, error) {
		packed, err := codec.Pack(nil, request)
		if err != nil {
			return nil, err
		}
		return n.post(ctx, "https://"+address+"/"+name, packed)
	}
}

func (n *Network) serveCall(w http.ResponseWriter, r *http.Request) {
	theirs, ours := r.Header.Get(clusterHeader), n.credentials.name().Cluster
	if theirs != "" && ours != "" && theirs != ours && !slices.Contains(n.acrossClusters, r.URL.Path) {
		w.Header().Set(clusterHeader, ours)
		w.WriteHeader(http.StatusConflict)
		return
	}
	n.routes.ServeHTTP(w, r)
}

func (n *Network) post(ctx context.Context, url string, body []byte) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	ours := n.credentials.name().Cluster
	request.Header.Set(clusterHeader, ours)
	response, err := n.client.RoundTrip(request)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", storage.ErrUnavailable, err)
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(io.LimitReader(response.Body, 4096)) // the status is the answer; the text only explains it
	message := strings.TrimSpace(string(text))
	switch response.StatusCode {
	case http.StatusConflict:
		return nil, fmt.Errorf("%w: %w", storage.ErrUnavailable, otherCluster(response.Header.Get(clusterHeader), ours))
	case http.StatusNotFound:
		return nil, fmt.Errorf("%w: the peer runs an older release", storage.ErrUnavailable)
	case http.StatusServiceUnavailable:
		return nil, fmt.Errorf("%w: %s", storage.ErrUnavailable, strings.TrimPrefix(message, "unavailable: "))
	}
	return nil, errors.New(message)
}

func unpack(r io.Reader, v any) error {
	packed, err := io.ReadAll(io.LimitReader(r, maxCallBytes))
	if err != nil {
		return fmt.Errorf("%w: %w", storage.ErrUnavailable, err)
	}
	return codec.Unpack(packed, v)
}

type startedWriter struct {
	io.Writer
	started bool
}

func (w *startedWriter) Write(p []byte) (int, error) {
	w.started = true
	return w.Writer.Write(p)
}
