package privacy

import (
	"encoding/json"
	"slices"
	"strconv"

	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/audit"
)

var auditLogPage = ui.NewPage(files, "templates/audit.html")

type auditEntry struct {
	audit.Entry
	Fields map[string][2]storage.JSON // before and after
}

type auditLog struct {
	Entries      []auditEntry
	Newer, Older string // "" at either end
	Missing      int64
}

// showAudit pages by the entries' numbers, so that a new entry moves no page.
func showAudit(v *ui.Visit) (err error) {
	before, _ := strconv.ParseInt(v.Query("before"), 10, 64) // zero starts at the newest
	entries, err := audit.Before(v.DB(), v.Account.ID, max(before, 0), ui.PageSize+1)
	if err != nil {
		return err
	}
	var log auditLog
	if len(entries) > ui.PageSize {
		entries = slices.Delete(entries, ui.PageSize, len(entries))
		log.Older = v.With("before", strconv.FormatInt(entries[ui.PageSize-1].Seq, 10))
	}
	if before > 0 {
		newer, err := audit.After(v.DB(), v.Account.ID, before-1, ui.PageSize+1)
		if err != nil {
			return err
		}
		if len(newer) > ui.PageSize {
			log.Newer = v.With("before", strconv.FormatInt(newer[ui.PageSize].Seq, 10))
		} else if len(newer) > 0 {
			log.Newer = v.With("before", "")
		}
	}
	for _, entry := range entries {
		shown := auditEntry{Entry: entry}
		if entry.Changes != "" {
			if err := json.Unmarshal([]byte(entry.Changes), &shown.Fields); err != nil {
				return err
			}
		}
		log.Entries = append(log.Entries, shown)
	}
	if log.Missing, err = audit.Missing(v.DB(), v.Account.ID); err != nil {
		return err
	}
	return v.Render(auditLogPage, "Settings", log)
}
