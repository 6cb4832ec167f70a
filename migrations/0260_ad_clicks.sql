-- The ad networks' own ids of a tap, as a query: fbclid=…&gclid=…
ALTER TABLE clicks ADD COLUMN ad_clicks TEXT;
-- The same from a store's referrer, for an ad that led there through no link.
ALTER TABLE app_installs ADD COLUMN ad_clicks TEXT;
