// Package dashboard holds the tests of the dashboard as a whole: the walk over every route and
// role, every form and every screen. The tests of one feature's pages are in its folder.
package dashboard
