package settings

import (
	"errors"
	"strconv"
	"strings"

	"tapline/storage/retention"
)

const (
	defaultRetentionDays = 400
	maxRetentionDays     = 36500
	maxBatchRows         = 50_000
)

// Retention is how long history is kept.
type Retention struct {
	RetentionDays              string         `env:"RETENTION_DAYS" default:"400" help:"Days of raw history, and the ceiling of every account's window. 0 means 400."`
	DefaultRetentionDays       int            `env:"DEFAULT_RETENTION_DAYS" help:"The window of your own accounts that chose none, if not RETENTION_DAYS."`
	TenantMaxRetentionDays     int            `env:"TENANT_MAX_RETENTION_DAYS" help:"A lower ceiling for accounts that came through signup."`
	TenantDefaultRetentionDays int            `env:"TENANT_DEFAULT_RETENTION_DAYS" help:"The window of an account that came through signup and chose none."`
	RetentionTableDays         map[string]int `env:"RETENTION_TABLE_DAYS" mapsep:"," placeholder:"TABLE=DAYS,..." help:"Other windows or grace periods for single tables. 0 is valid."`
	RetentionBatchRows         int            `env:"RETENTION_BATCH_ROWS" default:"1000" help:"Rows deleted or blanked in one transaction."`
	RetentionDailyBudget       int64          `env:"RETENTION_DAILY_BUDGET" help:"The most clicks, installs, events and opens deleted in a UTC day. 0 is no limit."`
	MaxRowsPerAccount          int64          `env:"MAX_ROWS_PER_ACCOUNT" help:"The most clicks, installs, events and opens, each, that an account keeps. 0 is no limit."`
	InactivityPurgeDays        int            `env:"INACTIVITY_PURGE_DAYS" help:"Delete the history of an account that is inactive this long. 0 never does."`
	InactivityThresholdDays    int            `env:"INACTIVITY_THRESHOLD_DAYS" default:"180" help:"Report an account that is inactive this long as dormant. 0 never does."`

	Policy retention.Policy `kong:"-"`
	// DaysIgnored says that RETENTION_DAYS is no number. As in DecTog, that means the default.
	DaysIgnored bool `kong:"-"`
}

func (r *Retention) complete(*Settings) error {
	text := strings.TrimSpace(r.RetentionDays)
	number, err := strconv.ParseFloat(text, 64)
	if r.DaysIgnored = err != nil && text != ""; number == 0 {
		number = defaultRetentionDays
	}
	days := int(number)
	r.Policy = retention.Policy{
		Days: days, DefaultDays: r.DefaultRetentionDays, TenantMaxDays: r.TenantMaxRetentionDays,
		TenantDefaultDays: r.TenantDefaultRetentionDays,
	}
	problems := []error{
		demand(float64(days) == number && days > 0 && days <= maxRetentionDays,
			"RETENTION_DAYS must be a whole number from 1 to %d, and not %s", maxRetentionDays, text),
		checkDays("DEFAULT_RETENTION_DAYS", r.DefaultRetentionDays),
		checkDays("TENANT_MAX_RETENTION_DAYS", r.TenantMaxRetentionDays),
		checkDays("TENANT_DEFAULT_RETENTION_DAYS", r.TenantDefaultRetentionDays),
		checkDays("INACTIVITY_PURGE_DAYS", r.InactivityPurgeDays),
		checkDays("INACTIVITY_THRESHOLD_DAYS", r.InactivityThresholdDays),
		demand(r.RetentionBatchRows >= 1 && r.RetentionBatchRows <= maxBatchRows,
			"RETENTION_BATCH_ROWS must be from 1 to %d", maxBatchRows),
		demand(r.RetentionDailyBudget >= 0, "RETENTION_DAILY_BUDGET cannot be negative"),
		demand(r.MaxRowsPerAccount >= 0, "MAX_ROWS_PER_ACCOUNT cannot be negative"),
	}
	for table, days := range r.RetentionTableDays {
		problems = append(problems, checkDays("RETENTION_TABLE_DAYS for "+table, days))
	}
	return errors.Join(problems...)
}

func checkDays(name string, days int) error {
	return demand(days >= 0 && days <= maxRetentionDays, "%s must be from 0 to %d days, and not %d", name, maxRetentionDays, days)
}
