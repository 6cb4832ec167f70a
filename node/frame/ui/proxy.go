package ui

// ProxyProblem is shown on an account's pages, since its figures suffer. A tenant could not mend it.
func (v View) ProxyProblem() string {
	if v.Account.ID == 0 || v.Account.Tenant && !v.Person.Operator {
		return ""
	}
	return v.Frame.visitors.Problem(v.Now())
}
