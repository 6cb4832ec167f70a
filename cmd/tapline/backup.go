package main

type backupCommands struct{}
