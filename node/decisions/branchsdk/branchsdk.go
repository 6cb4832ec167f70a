// Package branchsdk says how Branch's SDKs are pointed at a node, and which of their versions are known.
package branchsdk

import (
	"regexp"
	"slices"
	"strings"

	"tapline/node/decisions/spelling"
)

// Prefix follows the node's address in an SDK's apiUrl.
const Prefix = "/branch"

// iOS refuses a key that begins otherwise.
const (
	LiveKeyPrefix = "key_live_"
	TestKeyPrefix = "key_test_"
)

var keyShape = regexp.MustCompile(`^key_(?:live|test)_([0-9a-f]{32})$`)

// Key spells an SDK key as Branch's SDKs take it.
func Key(sdkKey string) string { return LiveKeyPrefix + sdkKey[strings.LastIndex(sdkKey, "_")+1:] }

// SDKKeys returns each SDK key that a branch_key can stand for, and none if it has another shape.
func SDKKeys(branchKey string) (keys []string) {
	parts := keyShape.FindStringSubmatch(branchKey)
	if parts == nil {
		return nil
	}
	for _, prefix := range spelling.KeyPrefixes {
		keys = append(keys, prefix+string(spelling.SDKKey)+"_"+parts[1])
	}
	return keys
}

// Name begins the name of each of Branch's SDKs, as in branch-ios.
const Name = "branch"

// IsOne reports whether an SDK's name is that of one of Branch's.
func IsOne(sdkName string) bool { return sdkName == Name || strings.HasPrefix(sdkName, Name+"-") }

// VersionsRead is readVersions in words.
const VersionsRead = "Android 5.19 to 5.21 and iOS 3.13 to 3.14"

var readVersions = map[string][]string{
	Name + "-android": {"5.19", "5.20", "5.21"},
	Name + "-ios":     {"3.13", "3.14"},
}

// WasRead reports whether the protocol was checked against the source of a release, whatever its patch number.
func WasRead(sdkName, version string) bool {
	return slices.ContainsFunc(readVersions[sdkName], func(release string) bool {
		return strings.HasPrefix(version+".", release+".")
	})
}
