-- A project's lock file pins the package that it installed, so that one must outlive its release.
CREATE TABLE sdk_tarballs (
  seq     INTEGER PRIMARY KEY,
  id      TEXT NOT NULL UNIQUE,
  content BLOB NOT NULL
) STRICT;
