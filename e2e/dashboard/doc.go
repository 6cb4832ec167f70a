// Package dashboard holds the tests of the dashboard as a whole. Its frame is
// the package ui, and each of the other packages here is a family of pages.
package dashboard
