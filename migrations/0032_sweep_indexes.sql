-- Only the taps that still have a screen profile, so that the sweep does not
-- read those that it blanked before. SQLite uses it only while the condition
-- is the sweep's own, column for column.
CREATE INDEX clicks_with_screen ON clicks (user_id, clicked_at)
	WHERE screen_width IS NOT NULL OR screen_height IS NOT NULL OR pixel_ratio IS NOT NULL OR max_touch_points IS NOT NULL
		OR text_size IS NOT NULL OR dark_mode IS NOT NULL OR high_contrast IS NOT NULL OR reduce_motion IS NOT NULL
		OR utc_offset_min IS NOT NULL;

-- These can grow large, and are swept for all accounts at once.
CREATE INDEX rejected_requests_by_time ON rejected_requests (created_at);
CREATE INDEX early_beacons_by_time ON early_beacons (received_at);
CREATE INDEX dead_letters_by_time ON dead_letters (created_at);
