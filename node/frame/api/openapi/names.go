package openapi

import (
	"reflect"
	"regexp"
	"strings"
)

// component is the name of the struct whose fields are being described.
func (r reflector) component() string {
	if r.owner == nil {
		return ""
	}
	return r.nameOf(r.owner)
}

func (r reflector) nameOf(t reflect.Type) string {
	if r.request {
		return requestName(t)
	}
	return componentName(t)
}

var qualifiers = regexp.MustCompile(`[\w./-]*\.|\W`)

// componentName depends on no package's name, and on no other type, because
// generated clients keep it. Page[links.Link] is LinkPage.
func componentName(t reflect.Type) string {
	if named, ok := reflect.New(t).Interface().(interface{ ComponentName() string }); ok {
		return named.ComponentName()
	}
	generic, arguments, _ := strings.Cut(t.Name(), "[")
	return qualifiers.ReplaceAllString(arguments, "") + strings.ToUpper(generic[:1]) + generic[1:]
}

// requestName ends in Input or Request, since a type that is also in an answer requires more keys there.
func requestName(t reflect.Type) string {
	if named, ok := reflect.New(t).Interface().(interface{ RequestName() string }); ok {
		return named.RequestName()
	}
	name := componentName(t)
	if strings.HasSuffix(name, "Input") || strings.HasSuffix(name, "Request") {
		return name
	}
	return name + "Input"
}
