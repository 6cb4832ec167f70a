package backup

import (
	"bytes"
	"encoding/json"
	"testing"
)

func TestNoReportTakesBackTheOneThatSaysFilesAreLost(t *testing.T) {
	var written bytes.Buffer
	child := &reporter{to: json.NewEncoder(&written)}
	child.tell(report{Index: 7, AsOf: 1})
	child.tellLast(report{Error: errLost.Error(), Damaged: true})
	child.tell(report{Index: 7, AsOf: 1})

	var heard []report
	for lines := json.NewDecoder(&written); lines.More(); {
		heard = append(heard, report{})
		if err := lines.Decode(&heard[len(heard)-1]); err != nil {
			t.Fatal(err)
		}
	}
	if len(heard) != 2 || !heard[1].Damaged {
		t.Errorf("the parent heard %+v", heard)
	}
}
