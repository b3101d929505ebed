package kit
import "database/sql"
var Shards = map[string]*sql.DB{}
var All []*sql.DB
type App struct { Pools map[string]*sql.DB; List []*sql.DB }
