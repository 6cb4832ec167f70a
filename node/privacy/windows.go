package privacy

import (
	"encoding/json"
	"reflect"

	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/retention"
)

// A window up to this long is accepted under any ceiling, which then limits it.
const alwaysAcceptedDays = 400

// Choice is an account's own window. Null follows the deployment.
type Choice struct {
	RetentionDays *int `json:"retention_days"`
}

// RequestName is the choice's name in the API's document.
func (Choice) RequestName() string { return "RetentionInput" }

// Window is an account's retention.
type Window struct {
	Choice
	EffectiveDays  int `json:"effective_retention_days"`
	DeploymentDays int `json:"deployment_retention_days"` // the most that this account can have
}

// ComponentName is its name in the OpenAPI document, which has another Window.
func (Window) ComponentName() string { return "retentionapi.Window" }

// Windows reads and changes accounts' windows.
type Windows struct {
	// Set takes a Choice. A shorter window applies from the next sweep.
	Set core.Command[change.Change, Window]

	policy retention.Policy
}

// newWindows defines the command.
func newWindows(primary core.Commander, policy retention.Policy) *Windows {
	w := &Windows{policy: policy}
	w.Set = core.Define(primary, "settings.retention", w.set)
	return w
}

// Of returns an account's window.
func (w *Windows) Of(account accounts.Account) Window {
	return Window{Choice{account.RetentionDays}, account.WindowDays(w.policy), w.policy.MaxDays(account.Tenant)}
}

func (w *Windows) set(tx *storage.Tx, asked change.Change) (Window, error) {
	longest := max(alwaysAcceptedDays, w.policy.Days)
	var days *int
	if json.Unmarshal(asked.Fields["retention_days"], &days) != nil || days != nil && (*days < 1 || *days > longest) {
		return Window{}, refusal.InvalidField("retention_days", "must be a whole number from 1 to %d, or null", longest)
	}
	account, err := accounts.ByID(tx, asked.Actor.AccountID)
	if err != nil {
		return Window{}, err
	}
	before := Choice{account.RetentionDays}
	if err := asked.Expected.Check(before); err != nil {
		return Window{}, err
	}
	if reflect.DeepEqual(before, Choice{days}) {
		return w.Of(account), nil
	}
	account.RetentionDays = days
	if err := accounts.SetRetentionDays(tx, account.ID, days); err != nil {
		return Window{}, err
	}
	return w.Of(account), change.Audit(tx, asked.Actor, "retention.updated", account.Username, before, Choice{days})
}
