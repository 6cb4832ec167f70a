package raftlog

import "tapline/storage"

// Vacuum leaves no byte of a trimmed entry in the log's files.
func (s *Store) Vacuum() error {
	s.writeMu.Lock()
	defer s.writeMu.Unlock()
	return storage.VacuumLocal(s.file)
}
