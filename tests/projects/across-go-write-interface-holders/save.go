package app

import "encoding/json"

var near Backend = disk{}

func Save(path string, state any) {
	body, _ := json.Marshal(state)
	literal.Store(path, body)   // SITE
	made.Store(path, body)      // SITE
	allocated.Store(path, body) // SITE
	second.Store(path, body)    // SITE
	early.Store(path, body)     // SITE
	lazy.Store(path, body)      // SITE
	near.Store(path, body)      // SITE
	unset.Store(path, body)
	fake.Store(path, body)
}

func (a *App) Save(other Other, path string, state any) {
	body, _ := json.Marshal(state)
	a.Store(path, body)       // SITE
	a.own.Store(path, body)   // SITE
	a.spare.Store(path, body) // SITE
	a.later.Store(path, body) // SITE
	a.given.Store(path, body)
	a.optional.Store(path, body)
	other.own.Store(path, body)
}
