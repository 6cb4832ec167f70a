package webhooks

// Payloads has a value of each type that a delivery's data can be.
var Payloads = []any{
	installData{}, eventData{}, openData{}, referralData{}, referralPaidData{}, clickData{}, linkData{}, alertData{}, testData{},
}

// Their names in the API's document, and those of their parts.

func (installData) ComponentName() string   { return "WebhookInstallData" }
func (eventData) ComponentName() string     { return "WebhookEventData" }
func (openData) ComponentName() string      { return "WebhookOpenData" }
func (referralData) ComponentName() string  { return "WebhookReferralData" }
func (clickData) ComponentName() string     { return "WebhookClickData" }
func (linkData) ComponentName() string      { return "WebhookLinkData" }
func (testData) ComponentName() string      { return "WebhookTestData" }
func (eventFacts) ComponentName() string    { return "WebhookEvent" }
func (openFacts) ComponentName() string     { return "WebhookOpen" }
func (referralFacts) ComponentName() string { return "WebhookReferral" }
func (clickFacts) ComponentName() string    { return "WebhookClick" }
func (device) ComponentName() string        { return "WebhookDevice" }
func (earningLink) ComponentName() string   { return "WebhookCreditedLink" }
func (linkName) ComponentName() string      { return "WebhookReferralLink" }
