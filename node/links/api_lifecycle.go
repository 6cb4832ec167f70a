package links

import (
	"net/http"

	"tapline/node/frame/api"
	"tapline/node/frame/api/openapi"
	"tapline/node/frame/core"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/links"
)

// lifecycle is the five routes that both kinds of link have.
type lifecycle[Shown any] struct {
	replica          *core.Replica
	kind             links.Kind
	path, noun       string
	reading, writing api.Access
	creation, change any // the types of the bodies
	show             func(*api.Call, links.Link) Shown

	create, update, remove, restore, purge linkCommand
}

func (l lifecycle[Shown]) routes() []api.Route {
	var shown Shown
	one := l.path + "/:slug"
	return []api.Route{{
		Method: http.MethodPost, Path: l.path, Access: l.writing, Summary: "Create a " + l.noun, Idempotent: true,
		Request: l.creation, Response: shown, Statuses: []int{http.StatusCreated}, Handle: l.run(l.create),
	}, {
		Method: http.MethodGet, Path: one, Access: l.reading,
		Summary: "Read a " + l.noun, Response: shown, Handle: l.read,
	}, {
		Method: http.MethodPut, Path: one, Access: l.writing, Summary: "Change a " + l.noun,
		Request: l.change, Response: shown, Handle: l.run(l.update),
	}, {
		Method: http.MethodDelete, Path: one, Access: l.writing, Restorable: true, Idempotent: true,
		Summary: "Delete a " + l.noun, Response: api.Success{}, Handle: l.delete,
		Query: []api.Parameter{{
			Name: "permanent", Takes: openapi.Flag(),
			Description: "true frees the slug and removes its history, for good. It needs the account key.",
		}},
	}, {
		Method: http.MethodPost, Path: one + "/restore", Access: l.writing, Idempotent: true,
		Summary: "Restore a deleted " + l.noun, Response: shown, Handle: l.run(l.restore),
	}}
}

func (l lifecycle[Shown]) run(command linkCommand) func(*api.Call) (any, error) {
	return func(call *api.Call) (any, error) {
		link, err := command(call.Context(), call.Change(call.Param("slug")))
		return l.show(call, link), err
	}
}

func (l lifecycle[Shown]) read(call *api.Call) (any, error) {
	// External ids often count upwards, so reading by them is a way to list.
	if l.kind == links.Permanent && isExternalKey(call.Param("slug")) && !call.Key.Allows(accounts.ScopeLinksWrite) {
		if err := call.Require(api.LinksList); err != nil {
			return nil, err
		}
	}
	link, err := core.Confirmed(call.Context(), l.replica, func(q storage.Querier) (links.Link, error) {
		return findLink(q, l.kind, call.Account.ID, call.Param("slug"), false)
	})
	return l.show(call, link), missingLink(l.kind, err)
}

func (l lifecycle[Shown]) delete(call *api.Call) (any, error) {
	command := l.remove
	if isOn(call, "permanent") {
		// This cannot be undone.
		if err := call.Require(api.AccountKey); err != nil {
			return nil, err
		}
		command = l.purge
	}
	_, err := command(call.Context(), call.Change(call.Param("slug")))
	return api.Success{Success: true}, err
}
