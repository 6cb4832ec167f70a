-- From when a link's taps have met today's rules and destinations. Only a link with an A/B test needs it.
ALTER TABLE links ADD COLUMN routed_since INTEGER;
