package branch

import (
	"errors"
	"net/http"

	"tapline/node/decisions/branchlink"
	"tapline/node/frame/api"
	"tapline/node/frame/refusal"
	"tapline/node/frame/web"
)

// Sharer returns the URL of the link that a request describes. The id is the same in each retry of a call.
type Sharer func(call *api.Call, request branchlink.Request, requestID string) (string, error)

type createdLink struct {
	URL string `json:"url"`
}

func (s *Service) createLink(c *call) (any, error) {
	request, err := readLinkRequest(c)
	if err != nil {
		return nil, err
	}
	url, err := s.share(c.Call, request, c.RequestID)
	if err != nil {
		return nil, sparingAlias(err)
	}
	return createdLink{url}, nil
}

func readLinkRequest(c *call) (branchlink.Request, error) {
	request, err := branchlink.ReadRequest(c.Fields)
	switch {
	case errors.Is(err, branchlink.ErrTooLarge):
		return request, refusal.New(http.StatusRequestEntityTooLarge, "payload_too_large", err.Error())
	case err != nil:
		return request, unprocessable(err.Error())
	}
	return request, nil
}

// sparingAlias keeps 400 and 409 for a refusal of the alias. Android takes either for
// a taken alias, and gives the app no link; after any other failure it makes a long one.
func sparingAlias(err error) error {
	refused := web.Refusal(err)
	if refused.Field != "alias" && (refused.Status == http.StatusBadRequest || refused.Status == http.StatusConflict) {
		return unprocessable(refused.Message)
	}
	return err
}

func unprocessable(message string) error {
	return refusal.New(http.StatusUnprocessableEntity, "invalid_request", message)
}
