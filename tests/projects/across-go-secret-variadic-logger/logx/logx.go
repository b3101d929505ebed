package logx

import (
	"fmt"
	"log"
)

func emit(level, text string) { log.Println(level, text) }
func Infof(format string, args ...any) { emit("info", fmt.Sprintf(format, args...)) }
func Presence(name, value string) { Infof("%s set: %t", name, value != "") }
