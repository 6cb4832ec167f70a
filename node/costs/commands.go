package costs

import (
	"context"
	"errors"

	"tapline/node/frame/change"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/costs"
)

// Each round of changes that race has one winner, so this is how many can race.
const maxReplans = 50

type plannedChange struct {
	Actor   change.Actor `json:"actor"`
	Plan    costs.Plan   `json:"plan"`
	Action  string       `json:"action"`
	Added   Summary      `json:"added"`
	Removed Summary      `json:"removed"`
}

type applied struct {
	IsStale bool `json:"is_stale"`
}

func apply(tx *storage.Tx, asked plannedChange) (applied, error) {
	if err := asked.Plan.Apply(tx, asked.Actor.AccountID); errors.Is(err, costs.ErrStalePlan) {
		return applied{IsStale: true}, nil
	} else if err != nil {
		return applied{}, err
	}
	details := struct {
		Added   string `json:"added,omitempty"`
		Removed string `json:"removed,omitempty"`
	}{asked.Added.String(), asked.Removed.String()}
	return applied{}, change.Audit(tx, asked.Actor, asked.Action, "", nil, details)
}

type planner func(q storage.Querier, accountID int64) (costs.Plan, costs.Effect, error)

// carryOut plans on this node and applies on the primary, and plans again if another change came between.
func (s *Service) carryOut(ctx context.Context, actor change.Actor, action string, dryRun bool, plan planner) (costs.Effect, error) {
	for range maxReplans {
		asked := plannedChange{Actor: actor, Action: action}
		var effect costs.Effect
		err := s.replica.DB.View(ctx, func(q storage.Querier) (err error) {
			asked.Plan, effect, err = plan(q, actor.AccountID)
			return err
		})
		if err != nil || dryRun || asked.Plan.IsEmpty() {
			return effect, asRefusal(err)
		}
		asked.Added, asked.Removed = summarize(effect.Added.Totals()), summarize(effect.Removed.Totals())
		if outcome, err := s.apply(ctx, asked); err != nil || !outcome.IsStale {
			return effect, err
		} else if err := s.replica.Cluster.CatchUp(ctx); err != nil {
			return effect, err
		}
	}
	return costs.Effect{}, refusal.Conflict("Many other changes to the costs came between. Nothing was stored; send it again")
}

// store completes a report that says how the upload was read.
func (s *Service) store(ctx context.Context, actor change.Actor, sent *costs.Upload, report Report) (Report, error) {
	effect, err := s.carryOut(ctx, actor, "costs.added", report.DryRun, sent.Plan)
	if err != nil {
		return Report{}, err
	}
	report.complete(effect)
	if !report.DryRun {
		s.matchNow(ctx, actor.AccountID)
	}
	return report, nil
}

// delete takes a selection that has been checked.
func (s *Service) delete(ctx context.Context, actor change.Actor, selection costs.Selection, dryRun bool) (Deletion, error) {
	if selection == (costs.Selection{}) {
		return Deletion{}, refusal.Invalid("Say which costs to delete: by network, campaign, ad account, app or dates")
	} else if err := s.replica.Cluster.CatchUp(ctx); err != nil {
		return Deletion{}, err
	}
	effect, err := s.carryOut(ctx, actor, "costs.deleted", dryRun, selection.PlanDeletion)
	return Deletion{DryRun: dryRun, Deleted: summarize(effect.Removed.Totals())}, err
}
