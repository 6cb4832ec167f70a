-- When a customer's email or phone took its value, if not at their first identify.
-- An erasure asks who had it first. The customer's own times move with every identify.
CREATE TABLE contact_changes (
	customer_seq INTEGER PRIMARY KEY,
	user_id      INTEGER NOT NULL,
	email_since  INTEGER,
	phone_since  INTEGER
) STRICT;
CREATE TRIGGER contact_changed AFTER UPDATE OF email, phone ON customers
WHEN new.email IS NOT old.email AND new.email IS NOT NULL OR new.phone IS NOT old.phone AND new.phone IS NOT NULL BEGIN
	INSERT INTO contact_changes VALUES (new.seq, new.user_id,
		iif(new.email IS old.email, NULL, new.email_at), iif(new.phone IS old.phone, NULL, new.phone_at))
	ON CONFLICT DO UPDATE SET email_since = coalesce(excluded.email_since, email_since), phone_since = coalesce(excluded.phone_since, phone_since);
END;
CREATE TRIGGER contact_changes_customer_deleted AFTER DELETE ON customers BEGIN
	DELETE FROM contact_changes WHERE customer_seq = old.seq;
END;
