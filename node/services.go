package node

// services is what one feature builds and a later one uses.
type services struct {
	geoServices
	tapServices
	linkServices
	attributionServices
	eventServices
	analyticsServices
	privacyServices
	jobServices
	retentionServices
	backupServices
	demoServices
	webhookServices
	exportServices
	revenueServices
	domainServices
	importServices
	dashboardServices
}
