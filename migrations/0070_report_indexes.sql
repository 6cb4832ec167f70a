-- Each holds only the few rows that a report wants of a large table.
-- The first also holds their columns, since flagged installs lie a page apart.
CREATE INDEX app_installs_flagged
	ON app_installs (user_id, created_at, is_reinstall, install_state, matched_link_seq, matched_click_id, fraud_flags, blocked_by)
	WHERE fraud_flags IS NOT NULL;
CREATE INDEX app_installs_of_link ON app_installs (matched_link_seq, created_at) WHERE matched_link_seq IS NOT NULL;
CREATE INDEX app_sessions_of_link ON app_sessions (open_link_seq, started_at) WHERE open_link_seq IS NOT NULL;
CREATE INDEX web_events_of_link ON events (matched_link_seq) WHERE source = 'web';
CREATE INDEX referrals_of_link ON referrals (link_seq);
