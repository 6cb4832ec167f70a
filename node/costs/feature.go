// Package costs takes what an account paid for its ads, from the networks' exports, the API or a form.
package costs

import (
	"tapline/node/frame/feature"
	"tapline/storage/backlog"
	"tapline/storage/costs"
)

// Service can be called on any node.
type Service struct{}

// New returns the feature.
func New() *Service { return &Service{} }

// Parts implements feature.Feature.
func (s *Service) Parts() feature.Parts {
	return feature.Parts{Tables: costs.Retention, Backlog: []backlog.Handler{costs.RateWanting()}}
}
