package app
import "ex.com/m/store"
type Deps struct { Disk *store.Store }
type App struct { D *Deps }
type Worker struct { D *Deps }
