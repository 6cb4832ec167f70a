package core

import "runtime"

// Cores is how many the node may keep busy. Unlike runtime.NumCPU it heeds a
// container's limit, and it is read before the node adds spare processors.
var Cores = runtime.GOMAXPROCS(0)
