package main

type vacuumCommands struct{}
