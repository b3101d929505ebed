package app

import "os"

type Store interface{ Put(path string, body []byte) error }

type disk struct{}

func (*disk) Put(path string, body []byte) error { return os.WriteFile(path, body, 0o644) }

func (d *disk) Debug() *disk { return d }

func open() *disk { return &disk{} }

type memory struct{}

func (memory) Put(path string, body []byte) error { return nil }

var (
	lazy, shadowed Store
	fixed          Store = &disk{}
	chained              = open().Debug()
)

func AfterVar() Store {
	var err error
	s := &disk{}
	_ = err
	return s
}

func Lazy() Store {
	if lazy == nil {
		lazy = &disk{}
	}
	return lazy
}

func Fixed() Store { return fixed }

func Named() (shadowed Store, err error) {
	shadowed = &disk{}
	defer func() {
		if err != nil {
			shadowed = nil
		}
	}()
	return shadowed, nil
}

func Either(isReal bool) Store {
	var s Store
	if isReal {
		s = &disk{}
	} else {
		s = memory{}
	}
	return s
}

func Switched(kind string) (s Store) {
	switch kind {
	case "disk":
		s = &disk{}
	default:
		s = memory{}
	}
	return
}

func AfterLoop(folders []string) Store {
	s := &disk{}
	for _, s := range folders {
		os.MkdirAll(s, 0o755)
	}
	return s
}

func Replaced() Store {
	var s Store = &disk{}
	s = memory{}
	return s
}

func Inner() Store {
	var s Store = memory{}
	func() {
		s := &disk{}
		_ = s
	}()
	return s
}

func shadows() {
	each(func(shadowed Store) { shadowed = &disk{} })
	{
		var shadowed Store
		shadowed = &disk{}
	}
	count, shadowed := 1, Store(nil)
	shadowed = &disk{}
	_ = count
}

type App struct{ store Store }

func (a *App) Use(store Store) {
	a.store = store
	if store == nil {
		a.store = &disk{}
	}
}

type atomic struct{ inner Store }

func (a atomic) Put(path string, body []byte) error {
	a.inner.Put(path+".next", body)
	return os.Rename(path+".next", path)
}

type Job struct{ late, wrapped, optional Store }

func NewJob() *Job {
	job := &Job{wrapped: &disk{}, optional: &disk{}}
	job.late = &disk{}
	job.wrapped = atomic{inner: job.wrapped}
	return job
}

func WithStore(store Store) func(*Job) {
	return func(job *Job) { job.optional = store }
}
