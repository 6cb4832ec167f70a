package api_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"tapline/node/frame/api"
	"tapline/testenv/nodetest"
)

// Generated clients name their types after these, so a Go type that is renamed needs a ComponentName method.
const releasedComponents = `
Account AccountKey Acknowledgement Actor App AppList Attribution AuditPage BulkError BulkResult ClaimVerdict
ClickParams ClickReceipt ClickRow ClickRowRawPage CreditedLink Currency CustomDomain CustomerDevice
CustomerExport DNSRecord Delivery DeliveryLog DeviceExport DomainList DomainRemoval Entry ErasedCustomer
ErasedDevice ErrorEnvelope ErrorObject EventRow EventRowRawPage ExportJob ExportList ExportSubject Filter
InstallRow InstallRowRawPage Item LastOpen Link LinkPage Notifications OpenRow OpenRowRawPage Receipt Report
Resolution Revealed Routing Rule SDKConfig SDKKey SDKKeyList SearchAdsState SiteKey SiteKeyList Success
TempLink Template TemplateList TestEnvironment Verdict WebConfig WebReceipt Webhook WebhookDeleted WebhookList
Window audit.Entry retentionapi.Window revenue.Receipt`

func TestTheDocumentKeepsItsComponentNames(t *testing.T) {
	response, err := http.Get(nodetest.Start(t).URL + api.DocumentPath)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var document struct {
		Components struct{ Schemas map[string]json.RawMessage }
	}
	if err := json.NewDecoder(response.Body).Decode(&document); err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("status %d: %v", response.StatusCode, err)
	}
	for name := range strings.FieldsSeq(releasedComponents) {
		if document.Components.Schemas[name] == nil {
			t.Errorf("%s is gone", name)
		}
	}
}
