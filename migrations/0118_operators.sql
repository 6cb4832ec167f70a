CREATE INDEX people_operators ON people (seq) WHERE operator;
