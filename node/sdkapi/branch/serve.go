package branch

import (
	"context"
	"fmt"
	"net/http"
	"path"
	"strings"
	"time"

	"tapline/node/decisions/branchsdk"
	"tapline/node/frame/api"
	"tapline/node/frame/refusal"
	"tapline/node/frame/web"
	"tapline/storage/sdkcalls"
)

// Both SDKs give up after 5.5 s. A 503 that comes in time is retried, and says why.
const patience = 4 * time.Second

// route is one operation of Branch's API.
type route struct {
	access   api.Access
	maxBytes int64 // of the body; zero for the API's limit of a public key's change
	// keep is for an event, which the SDK would drop after a 429. It has a higher limit, and then gets a 503.
	keep bool
	// handle returns the JSON of a 200. One that writes to call.Writer returns nil.
	handle func(*call) (any, error)
}

// call is an admitted request. Its Fields are the body, as the SDK sent it.
type call struct {
	*api.Call
	sender
}

func (s *Service) handler(routes map[string]route) web.Handler {
	return func(w http.ResponseWriter, r *web.Request) error {
		name := path.Clean("/" + r.Param("path")) // iOS doubles the slash after an apiUrl that ends in one
		found, known := routes[name]
		known = known && r.Method == http.MethodPost
		r.Word = found.word
		w.Header().Set("X-Branch-Request-Id", r.ID) // both SDKs log it
		switch {
		case known:
			r.Route = branchsdk.Prefix + name
		case r.Method == http.MethodGet || r.Method == http.MethodHead: // as for the skip list: the SDK keeps its own
			return errNoRoute
		default:
			found = route{access: api.AnyKey, handle: unknownRoute}
		}
		err := s.serve(found, w, r)
		if !known && web.Refusal(err).Status < http.StatusInternalServerError {
			return errNoRoute // whatever else is wrong with it
		}
		return err
	}
}

var (
	errNoRoute  = refusal.NotFound("Tapline does not serve this route of Branch's API")
	errNoPrefix = refusal.NotFound("The SDK's apiUrl must end in " + branchsdk.Prefix)
)

// missingPrefix answers the launch of an SDK that was given the node's bare address, and tells the app's page.
func (s *Service) missingPrefix(w http.ResponseWriter, r *web.Request) error {
	unknown := route{access: api.AnyKey, handle: unknownRoute}
	r.Word = unknown.word
	_ = s.serve(unknown, w, r) // whatever else is wrong with it
	return errNoPrefix
}

func unknownRoute(c *call) (any, error) {
	c.NoteUnknownRoute()
	return nil, errNoRoute
}

func (s *Service) serve(found route, w http.ResponseWriter, r *web.Request) error {
	var from sender
	return s.api.ServeDialect(api.Dialect{
		Access: found.access, MaxBytes: found.maxBytes, SingleEvent: found.keep, Patience: patience,
		Read: func(body []byte) (envelope api.Envelope, err error) {
			envelope, from, err = readBody(body)
			return envelope, err
		},
		Handle: func(admitted *api.Call) (any, error) {
			return found.run(&call{admitted, from})
		},
	}, w, r)
}

// run serves a version that was not read as any other, and tells the app's page.
func (r route) run(c *call) (any, error) {
	if strings.HasPrefix(c.BranchKey, branchsdk.TestKeyPrefix) && !c.Account.IsTest() {
		return nil, errLiveKeyInTests
	}
	named := c.Library != "" // iOS asks for a QR code without naming itself
	if named && !branchsdk.WasRead(string(c.SDK.Name), string(c.SDK.Version)) {
		c.NoteUnreadVersion()
	}
	answer, err := r.handle(c)
	if err == nil && named && !c.untracked() {
		c.Note(sdkcalls.Any, "", "")
	}
	return answer, err
}

// within returns the call with a deadline.
func (c *call) within(limit time.Duration) (*call, context.CancelFunc) {
	limited, cancel := c.Within(limit)
	return &call{limited, c.sender}, cancel
}

// failure is Branch's error. iOS takes one with no message for a success, and
// gives up its whole queue for a code that is no number.
type failure struct {
	Error struct {
		Code    int    `json:"code"`
		Message string `json:"message"`
	} `json:"error"`
}

// word puts a refusal into Branch's shape. The SDKs never repeat a call after a 4xx.
func (r route) word(refused *refusal.Error) (int, any) {
	var body failure
	body.Error.Code, body.Error.Message = refused.Status, refused.Message
	if refused.Status == http.StatusRequestTimeout || refused.Status == http.StatusTooManyRequests && r.keep {
		body.Error.Code = http.StatusServiceUnavailable
	}
	return body.Error.Code, body
}

// translate runs a route of the API, such as "POST events", whose answer is a T.
func translate[T any](s *Service, c *call, target string, params map[string]string, body any) (T, error) {
	answer, err := c.Translate(s.targets[target], params, body)
	typed, ok := answer.(T)
	if err == nil && !ok {
		err = fmt.Errorf("%s answered a %T", target, answer)
	}
	return typed, err
}
