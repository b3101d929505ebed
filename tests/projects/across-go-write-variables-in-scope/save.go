package app

import "encoding/json"

func Save(app *App, path string, state any) {
	body, _ := json.Marshal(state)
	AfterVar().Put(path, body)   // SITE
	Lazy().Put(path, body)       // SITE
	Fixed().Put(path, body)      // SITE
	Either(true).Put(path, body) // SITE
	chained.Put(path, body)      // SITE
	named, _ := Named()
	named.Put(path, body) // SITE
	Switched(path).Put(path, body) // SITE
	AfterLoop(nil).Put(path, body) // SITE
	NewJob().late.Put(path, body)  // SITE
	NewJob().wrapped.Put(path, body)
	NewJob().optional.Put(path, body)
	Replaced().Put(path, body)
	Inner().Put(path, body)
	shadowed.Put(path, body)
	app.store.Put(path, body)
}

