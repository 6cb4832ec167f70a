-- app, server, web, store, revenuecat or stripe. NULL reads as the event's source, or as app.
ALTER TABLE events ADD COLUMN reported_by TEXT;
ALTER TABLE erased_events ADD COLUMN reported_by TEXT;
