package linkfile

import (
	"bytes"
	"reflect"
	"testing"

	"tapline/node/frame/table"
	"tapline/node/links"
	storedlinks "tapline/storage/links"
)

// accepted returns the links that an import would store.
func accepted(t *testing.T, data []byte) (list []storedlinks.Link, refusals []error) {
	file, err := Open(data, Options{})
	if err == nil {
		err = file.Check()
	}
	if err != nil {
		return nil, []error{err}
	}
	line, lastLine := file.Header.Line, bytes.Count(data, []byte("\n"))+bytes.Count(data, []byte("\r"))+1
	for row := range file.Rows(1000) {
		if row.Line < line || !table.IsWorkbook(data) && row.Line > lastLine {
			t.Errorf("line %d follows line %d", row.Line, line)
		}
		if line = row.Line; row.Err == nil {
			row.Err = links.CheckArrival(&row.Link)
		}
		if row.Err != nil {
			refusals = append(refusals, row.Err)
		} else {
			list = append(list, row.Link)
		}
	}
	return list, refusals
}

func FuzzWhatAFileGivesSurvivesAnExport(f *testing.F) {
	for _, text := range []string{
		clean,
		"URL,Name,Tags\nshop.example/a,\"two\nlines\",\"[\"\"a;b\"\"]\"\n",
		"Links\n\nslug;target;created;clicks;paused\r\nfall;https://a.example/;15.01.2027 8:00 PM;1.200;yes\r\nb;\"open\n",
		"short_link\tlink\tafl\tifl\tst\tcreation_timestamp\nhttps://x.page.link/aB3\thttps://a.example/p?q=1\thttps://b.example\t\t=Hi\t1804170600\n",
		"Link,Custom Link,Destination URL,Date created\nbit.ly/4z,go.example/b go.example/c,https://a.example,03/25/27\n",
		"url,$fallback_url,data\nhttps://x.app.link/Q1,https://a.example," + `"{""$deeplink_path"":""p/1"",""$exp_date"":1804170600000,""sku"":7}"`,
		"slug,target,metadata,routing_rules\na,https://a.example," + `"{""a"": [1]}","[{""percent"":5,""target"":""https://b.example""}]"`,
		"slug,target,data\na,https://a.example," + `"{""$og_title"":""a\u0000b""}"`,
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		imported, _ := accepted(t, data)
		var file bytes.Buffer
		w, err := NewWriter(&file)
		if err != nil {
			t.Fatal(err)
		}
		for _, link := range imported {
			if err := w.Write(link, "https://links.example/"+link.Slug); err != nil {
				t.Fatal(err)
			}
		}
		if err := w.Flush(); err != nil {
			t.Fatal(err)
		}
		again, refusals := accepted(t, file.Bytes())
		if len(refusals) > 0 || !reflect.DeepEqual(imported, again) {
			t.Errorf("imported %+v\nexported %s\nand got  %+v %v", imported, &file, again, refusals)
		}
	})
}
