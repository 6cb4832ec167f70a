package links

// ForwardsPath reports whether a path may follow the link's slug.
func (s *Inheritable) ForwardsPath() bool { return s.ForwardPath != nil && *s.ForwardPath }

// ForwardsQuery reports whether a tap's own parameters go on to the link's destinations.
func (s *Inheritable) ForwardsQuery() bool { return s.ForwardQuery != nil && *s.ForwardQuery }
