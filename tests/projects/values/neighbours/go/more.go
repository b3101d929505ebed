package a

import "fmt"

type Pair struct{ key, name string }
type Reader interface{ Read() string }

func (p Pair) Read() string { return p.key }
func two() (string, string) { return "plain", source() }
func set(to *string)        { *to = source() }

func run(mode int) {
	first, second := two()
	sink(first)
	sink(second) // SITE
	var line string
	sink(line)
	set(&line)
	sink(line) // SITE
	one := Pair{"plain", source()}
	sink(one.key)
	other := one
	other.key = source()
	sink(one.Read())
	sink(other.Read()) // SITE
	text := "none"
	switch mode {
	case 1:
		text = source()
		fallthrough
	case 2:
		sink(text) // SITE
	case 3:
		sink(text)
	}
	for index, item := range []string{source()} {
		sink(index)
		sink(fmt.Sprint(item)) // SITE
	}
	late := "none"
	defer sink(late)
	defer func() { sink(late) }() // SITE
	late = source()
	keys := make(chan string)
	go func() { keys <- source() }()
	for key := range keys {
		sink(key) // SITE
	}
	sink(len(source()))
}

func (p *Pair) Set(key string) { p.key = key }

func declared() {
	var one Pair
	one.Set(source())
	sink(one.key) // SITE
	other := new(Pair)
	other.Set(source())
	sink(other.key) // SITE
	sink(other.name)
}
