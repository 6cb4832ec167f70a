package node

// features adds each part of the product: its routes, commands, records, jobs
// and loops. A part may use what an earlier one added.
func (n *Node) features() []func() error {
	return []func() error{
		n.addHealth, n.addStatus, n.addOperations, n.addAccounts, n.addJobs,
		n.addGeo, n.addLinks, n.addTaps, n.addAttribution, n.addEvents,
		n.addAnalytics, n.addRevenue, n.addRetention, n.addPrivacy, n.addBackup, n.addMetrics, n.addDemo,
		n.addWebhooks, n.addExports, n.addDomains, n.addPixel, n.addMCP, n.addImports,
		n.addDashboard, n.addPrivacyRoutes, n.checkRetention,
	}
}
