-- A caller that waits for its record asks whether it was set aside.
CREATE INDEX dead_letters_by_position ON dead_letters (stream, position);
