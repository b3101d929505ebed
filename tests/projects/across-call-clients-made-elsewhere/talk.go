package main
import "example.com/demo/kit"
func talk() { kit.Log().Info("late") } // SITE
