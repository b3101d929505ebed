package demo
import "demo/kit"
func f(app *kit.App) {
	kit.Shards["a"].Exec("x") // SITE
	kit.All[0].Exec("x") // SITE
	app.Pools["a"].Exec("x") // SITE
	for _, db := range app.List {
		db.Exec("x") // SITE
	}
	if db, ok := app.Pools["b"]; ok {
		db.Exec("x") // SITE
	}
}
